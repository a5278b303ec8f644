<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="land" tilewidth="8" tileheight="6" tilecount="16" columns="4">
 <transformations hflip="1" vflip="0" rotate="0" preferuntransformed="1"/>
 <image source="sheet.png" width="32" height="24"/>
 <tile id="1" probability="0.5"/>
 <tile id="5" type="Coin">
  <properties><property name="worth" type="int" value="5"/></properties>
  <animation><frame tileid="5" duration="100"/><frame tileid="6" duration="5"/></animation>
 </tile>
 <wangsets>
  <wangset name="Land" type="corner" tile="0">
   <wangcolor name="Grass" color="#00ff00" tile="0" probability="1"/>
   <wangcolor name="Water" color="#0000ff" tile="-1" probability="0.25"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,2,0,2,0,1"/>
  </wangset>
 </wangsets>
</tileset>
