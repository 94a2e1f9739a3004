<TextureAtlas imagePath="house.png">
  <SubTexture name="well" x="2" y="3" width="20" height="10" frameX="-5" frameY="-7" frameWidth="30" frameHeight="40" rotated="true" pivotX="15" pivotY="35"/>
</TextureAtlas>
