<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cave" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="../assets/cave_tiles.png" width="256" height="80"/>
 <tile id="6" type="hazard"/>
 <tile id="7" type="hazard"/>
 <tile id="8" type="hazard"/>
 <tile id="9" type="hazard"/>
 <tile id="10" type="hazard"/>
 <tile id="11" type="hazard"/>
 <tile id="12" type="hazard"/>
 <tile id="13" type="hazard"/>
 <tile id="14" type="hazard"/>
 <tile id="15" type="hazard"/>
 <tile id="16" type="hazard"/>
 <tile id="17" type="hazard"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="solid"/>
 <tile id="41" type="solid"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44" type="solid"/>
 <tile id="45" type="solid"/>
 <tile id="46" type="solid"/>
 <tile id="47" type="solid"/>
 <tile id="48" type="solid"/>
 <tile id="49" type="solid"/>
 <tile id="50" type="solid"/>
 <tile id="52">
  <animation>
   <frame tileid="52" duration="283"/>
   <frame tileid="53" duration="283"/>
   <frame tileid="54" duration="283"/>
  </animation>
 </tile>
 <tile id="56" type="solid"/>
 <tile id="57" type="door"/>
 <tile id="58" type="gem"/>
 <tile id="59" type="heart"/>
 <tile id="60" type="key"/>
 <tile id="61" type="solid"/>
 <tile id="62" type="solid"/>
 <tile id="63" type="hazard"/>
 <tile id="65">
  <animation>
   <frame tileid="65" duration="167"/>
   <frame tileid="66" duration="167"/>
  </animation>
 </tile>
</tileset>
