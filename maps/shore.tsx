<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="shore" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="../assets/shore_tiles.png" width="256" height="128"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="46" type="solid"/>
 <tile id="47" type="solid"/>
 <tile id="48" type="solid"/>
 <tile id="49" type="solid"/>
 <tile id="50" type="solid"/>
 <tile id="51" type="solid"/>
 <tile id="52" type="solid"/>
 <tile id="53" type="solid"/>
 <tile id="54" type="solid"/>
 <tile id="55" type="solid"/>
 <tile id="56" type="solid"/>
 <tile id="57" type="solid">
  <animation>
   <frame tileid="57" duration="117"/>
   <frame tileid="58" duration="117"/>
   <frame tileid="59" duration="117"/>
  </animation>
 </tile>
 <tile id="60" type="solid">
  <animation>
   <frame tileid="60" duration="183"/>
   <frame tileid="61" duration="183"/>
  </animation>
 </tile>
 <tile id="62" type="solid">
  <animation>
   <frame tileid="62" duration="217"/>
   <frame tileid="63" duration="217"/>
  </animation>
 </tile>
 <tile id="64" type="solid">
  <animation>
   <frame tileid="64" duration="483"/>
   <frame tileid="65" duration="483"/>
  </animation>
 </tile>
 <tile id="66" type="solid">
  <animation>
   <frame tileid="66" duration="517"/>
   <frame tileid="67" duration="517"/>
  </animation>
 </tile>
 <tile id="68" type="solid">
  <animation>
   <frame tileid="68" duration="617"/>
   <frame tileid="69" duration="617"/>
  </animation>
 </tile>
 <tile id="70" type="solid">
  <animation>
   <frame tileid="70" duration="683"/>
   <frame tileid="71" duration="683"/>
  </animation>
 </tile>
 <tile id="72" type="solid">
  <animation>
   <frame tileid="72" duration="717"/>
   <frame tileid="73" duration="717"/>
  </animation>
 </tile>
 <tile id="74" type="solid"/>
 <tile id="75" type="solid"/>
 <tile id="76" type="solid"/>
 <tile id="77" type="solid"/>
 <tile id="78" type="solid"/>
 <tile id="79" type="solid"/>
 <tile id="80" type="solid"/>
 <tile id="81" type="bush"/>
 <tile id="83" type="door"/>
 <tile id="84" type="gem"/>
 <tile id="85" type="heart"/>
 <tile id="86" type="solid"/>
 <tile id="87" type="solid"/>
 <tile id="88" type="solid"/>
 <tile id="89" type="solid"/>
 <tile id="90" type="solid"/>
 <tile id="91" type="solid"/>
 <tile id="92" type="solid"/>
 <tile id="93" type="solid"/>
 <tile id="94" type="solid"/>
 <tile id="95" type="key"/>
 <tile id="97" type="solid"/>
 <tile id="98" type="solid"/>
 <tile id="99" type="solid"/>
 <tile id="102" type="solid"/>
 <tile id="103" type="solid"/>
 <tile id="104" type="solid"/>
 <tile id="106" type="solid"/>
 <tile id="107">
  <animation>
   <frame tileid="107" duration="167"/>
   <frame tileid="108" duration="167"/>
  </animation>
 </tile>
 <tile id="109" type="solid"/>
 <tile id="110" type="solid"/>
 <tile id="111" type="solid"/>
 <tile id="112" type="solid"/>
</tileset>
