<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="8" tileheight="8" tilecount="1024" columns="32">
 <image source="../assets/tiles.png" width="256" height="256"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="one_way"/>
 <tile id="13" type="one_way"/>
 <tile id="14" type="one_way"/>
 <tile id="15" type="one_way"/>
 <tile id="16" type="one_way"/>
 <tile id="17" type="one_way"/>
 <tile id="18" type="ladder"/>
 <tile id="19" type="ladder"/>
 <tile id="20" type="ladder"/>
 <tile id="21" type="ladder"/>
 <tile id="22" type="hazard"/>
 <tile id="23" type="cog"/>
 <tile id="24" type="cog"/>
 <tile id="25" type="gate"/>
 <tile id="26" type="gate"/>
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
 <tile id="55" type="cog"/>
 <tile id="56" type="cog"/>
 <tile id="57" type="gate"/>
 <tile id="58" type="gate"/>
 <tile id="64" type="solid"/>
 <tile id="65" type="solid"/>
 <tile id="66" type="solid"/>
 <tile id="67" type="solid"/>
 <tile id="68" type="solid"/>
 <tile id="69" type="solid"/>
 <tile id="70" type="solid"/>
 <tile id="71" type="solid"/>
 <tile id="72" type="solid"/>
 <tile id="73" type="solid"/>
 <tile id="74" type="solid"/>
 <tile id="75" type="solid"/>
 <tile id="87">
  <animation>
   <frame tileid="87" duration="480"/>
   <frame tileid="88" duration="480"/>
  </animation>
 </tile>
 <tile id="89">
  <animation>
   <frame tileid="89" duration="550"/>
   <frame tileid="90" duration="550"/>
  </animation>
 </tile>
 <tile id="96" type="solid"/>
 <tile id="97" type="solid"/>
 <tile id="98" type="solid"/>
 <tile id="99" type="solid"/>
 <tile id="100" type="solid"/>
 <tile id="101" type="solid"/>
 <tile id="102" type="solid"/>
 <tile id="103" type="solid"/>
 <tile id="104" type="solid"/>
 <tile id="105" type="solid"/>
 <tile id="106" type="solid"/>
 <tile id="107" type="solid"/>
 <tile id="209">
  <animation>
   <frame tileid="209" duration="120"/>
   <frame tileid="210" duration="120"/>
   <frame tileid="221" duration="120"/>
  </animation>
 </tile>
</tileset>
