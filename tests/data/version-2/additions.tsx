<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="additions" tilewidth="64" tileheight="32" tilecount="2" columns="2">
 <image source="sheet.png" width="128" height="32"/>
</tileset>
