<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fitcanyon">
    <comment>FitCanyon project</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.fitcanyon.FitCanyon"/>
    <glob pattern="*.fitcanyon"/>
  </mime-type>
</mime-info>
