<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/tilekeep">
    <file>profile/tilekeep.profile</file>
    <file>profile/buildings.png</file>
    <file>profile/houses.png</file>
    <file>profile/looks.png</file>
    <file>profile/small.png</file>
    <file>profile/sprites.png</file>
    <file>profile/tall.png</file>
    <file>profile/tiles.png</file>
    <file>profile/trees.png</file>
    <file>profile/wide.png</file>
    <file>schemas/profile.schema.json</file>
  </gresource>
</gresources>
