<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="logo" tilewidth="118" tileheight="33" tilecount="1" columns="1">
 <image source="logo.png" width="118" height="33"/>
 <tile id="0" type="logo"/>
</tileset>
