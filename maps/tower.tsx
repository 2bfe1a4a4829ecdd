<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tower" tilewidth="16" tileheight="16" tilecount="64" columns="16">
 <image source="../assets/tower_tiles.png" width="256" height="64"/>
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
 <tile id="41" type="solid">
  <animation>
   <frame tileid="41" duration="183"/>
   <frame tileid="42" duration="183"/>
  </animation>
 </tile>
 <tile id="43" type="door"/>
 <tile id="44" type="flame">
  <animation>
   <frame tileid="44" duration="117"/>
   <frame tileid="45" duration="117"/>
  </animation>
 </tile>
 <tile id="46" type="gem"/>
 <tile id="47" type="heart"/>
 <tile id="48" type="key"/>
 <tile id="49" type="solid"/>
 <tile id="50" type="solid"/>
 <tile id="51" type="solid"/>
 <tile id="52" type="solid"/>
 <tile id="53" type="hazard"/>
 <tile id="54">
  <animation>
   <frame tileid="54" duration="167"/>
   <frame tileid="55" duration="167"/>
  </animation>
 </tile>
</tileset>
