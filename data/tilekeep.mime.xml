<?xml version="1.0" encoding="UTF-8"?>
<!-- Rooms share their extensions with all other JSON and SQLite, so only their content tells. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tilekeep-room+json">
    <comment>Tilekeep room</comment>
    <comment xml:lang="de">Tilekeep-Raum</comment>
    <sub-class-of type="application/json"/>
    <magic priority="40">
      <match type="string" offset="0" value="{">
        <match type="string" offset="1:1024" value="&quot;genStamp&quot;"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-tilekeep-database">
    <comment>Tilekeep room database</comment>
    <comment xml:lang="de">Tilekeep-Raumdatenbank</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="big32" offset="68" value="0x544b6570"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
