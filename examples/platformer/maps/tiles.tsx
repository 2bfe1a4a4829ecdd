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
   <frame tileid="89" duration="480"/>
   <frame tileid="90" duration="480"/>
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
 <tile id="240">
  <animation>
   <frame tileid="240" duration="140"/>
   <frame tileid="464" duration="140"/>
   <frame tileid="467" duration="140"/>
  </animation>
 </tile>
 <tile id="241">
  <animation>
   <frame tileid="241" duration="140"/>
   <frame tileid="465" duration="140"/>
   <frame tileid="468" duration="140"/>
  </animation>
 </tile>
 <tile id="242">
  <animation>
   <frame tileid="242" duration="140"/>
   <frame tileid="466" duration="140"/>
   <frame tileid="469" duration="140"/>
  </animation>
 </tile>
 <tile id="272">
  <animation>
   <frame tileid="272" duration="140"/>
   <frame tileid="496" duration="140"/>
   <frame tileid="499" duration="140"/>
  </animation>
 </tile>
 <tile id="274">
  <animation>
   <frame tileid="274" duration="140"/>
   <frame tileid="498" duration="140"/>
   <frame tileid="501" duration="140"/>
  </animation>
 </tile>
 <tile id="304">
  <animation>
   <frame tileid="304" duration="140"/>
   <frame tileid="528" duration="140"/>
   <frame tileid="531" duration="140"/>
  </animation>
 </tile>
 <tile id="305">
  <animation>
   <frame tileid="305" duration="140"/>
   <frame tileid="529" duration="140"/>
   <frame tileid="532" duration="140"/>
  </animation>
 </tile>
 <tile id="306">
  <animation>
   <frame tileid="306" duration="140"/>
   <frame tileid="530" duration="140"/>
   <frame tileid="533" duration="140"/>
  </animation>
 </tile>
 <tile id="313">
  <animation>
   <frame tileid="313" duration="160"/>
   <frame tileid="336" duration="160"/>
   <frame tileid="340" duration="160"/>
   <frame tileid="440" duration="160"/>
  </animation>
 </tile>
 <tile id="314">
  <animation>
   <frame tileid="314" duration="160"/>
   <frame tileid="337" duration="160"/>
   <frame tileid="341" duration="160"/>
   <frame tileid="441" duration="160"/>
  </animation>
 </tile>
 <tile id="315">
  <animation>
   <frame tileid="315" duration="160"/>
   <frame tileid="338" duration="160"/>
   <frame tileid="342" duration="160"/>
   <frame tileid="442" duration="160"/>
  </animation>
 </tile>
 <tile id="316">
  <animation>
   <frame tileid="316" duration="160"/>
   <frame tileid="339" duration="160"/>
   <frame tileid="343" duration="160"/>
   <frame tileid="443" duration="160"/>
  </animation>
 </tile>
 <tile id="345">
  <animation>
   <frame tileid="345" duration="160"/>
   <frame tileid="368" duration="160"/>
   <frame tileid="372" duration="160"/>
   <frame tileid="472" duration="160"/>
  </animation>
 </tile>
 <tile id="346">
  <animation>
   <frame tileid="346" duration="160"/>
   <frame tileid="369" duration="160"/>
   <frame tileid="373" duration="160"/>
   <frame tileid="473" duration="160"/>
  </animation>
 </tile>
 <tile id="347">
  <animation>
   <frame tileid="347" duration="160"/>
   <frame tileid="370" duration="160"/>
   <frame tileid="374" duration="160"/>
   <frame tileid="474" duration="160"/>
  </animation>
 </tile>
 <tile id="348">
  <animation>
   <frame tileid="348" duration="160"/>
   <frame tileid="371" duration="160"/>
   <frame tileid="375" duration="160"/>
   <frame tileid="475" duration="160"/>
  </animation>
 </tile>
 <tile id="377">
  <animation>
   <frame tileid="377" duration="160"/>
   <frame tileid="400" duration="160"/>
   <frame tileid="404" duration="160"/>
   <frame tileid="504" duration="160"/>
  </animation>
 </tile>
 <tile id="378">
  <animation>
   <frame tileid="378" duration="160"/>
   <frame tileid="401" duration="160"/>
   <frame tileid="405" duration="160"/>
   <frame tileid="505" duration="160"/>
  </animation>
 </tile>
 <tile id="379">
  <animation>
   <frame tileid="379" duration="160"/>
   <frame tileid="402" duration="160"/>
   <frame tileid="406" duration="160"/>
   <frame tileid="506" duration="160"/>
  </animation>
 </tile>
 <tile id="380">
  <animation>
   <frame tileid="380" duration="160"/>
   <frame tileid="403" duration="160"/>
   <frame tileid="407" duration="160"/>
   <frame tileid="507" duration="160"/>
  </animation>
 </tile>
 <tile id="409">
  <animation>
   <frame tileid="409" duration="160"/>
   <frame tileid="432" duration="160"/>
   <frame tileid="436" duration="160"/>
   <frame tileid="536" duration="160"/>
  </animation>
 </tile>
 <tile id="410">
  <animation>
   <frame tileid="410" duration="160"/>
   <frame tileid="433" duration="160"/>
   <frame tileid="437" duration="160"/>
   <frame tileid="537" duration="160"/>
  </animation>
 </tile>
 <tile id="411">
  <animation>
   <frame tileid="411" duration="160"/>
   <frame tileid="434" duration="160"/>
   <frame tileid="438" duration="160"/>
   <frame tileid="538" duration="160"/>
  </animation>
 </tile>
 <tile id="412">
  <animation>
   <frame tileid="412" duration="160"/>
   <frame tileid="435" duration="160"/>
   <frame tileid="439" duration="160"/>
   <frame tileid="539" duration="160"/>
  </animation>
 </tile>
</tileset>
