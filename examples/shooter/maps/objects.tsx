<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="objects" tilewidth="16" tileheight="16" tilecount="17" columns="17">
 <image source="objects.png" width="272" height="16"/>
 <tile id="0" type="ship"/>
 <tile id="1" type="pod"/>
 <tile id="2" type="ray"/>
 <tile id="3" type="jelly"/>
 <tile id="4" type="clam"/>
 <tile id="5" type="turtle"/>
 <tile id="6" type="wasp"/>
 <tile id="7" type="wisp"/>
 <tile id="8" type="cactus"/>
 <tile id="9" type="scarab"/>
 <tile id="10" type="saw"/>
 <tile id="11" type="shard"/>
 <tile id="12" type="dome"/>
 <tile id="13" type="cruiser"/>
 <tile id="14" type="crab"/>
 <tile id="15" type="moth"/>
 <tile id="16" type="eclipse"/>
</tileset>
