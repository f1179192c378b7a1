<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.fitcanyon.FitCanyon</id>
  <name>FitCanyon</name>
  <summary>Which bases of a genome matter, in which cell type, and why</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>FitCanyon fits the FitCons2 and GenoCanyon models to your epigenomic data, shows the scores of every cell type at
    any locus, explains each score, and exports figures and tracks.</p>
  </description>
  <launchable type="desktop-id">org.fitcanyon.FitCanyon.desktop</launchable>
  <provides>
    <binary>fitcanyon</binary>
    <mediatype>application/x-fitcanyon</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
