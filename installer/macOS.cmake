# Untested.
target_sources(fitcanyon_desktop PRIVATE fitcanyon.icns)
set_source_files_properties(fitcanyon.icns PROPERTIES MACOSX_PACKAGE_LOCATION Resources)
set_target_properties(fitcanyon_desktop PROPERTIES
    OUTPUT_NAME FitCanyon
    MACOSX_BUNDLE_INFO_PLIST ${CMAKE_CURRENT_SOURCE_DIR}/Info.plist.in
    MACOSX_BUNDLE_GUI_IDENTIFIER ${id}
    MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION}
)
install(TARGETS fitcanyon_desktop BUNDLE DESTINATION .)
install(FILES ../LICENSE ../resources/Snakefile DESTINATION FitCanyon.app/Contents/Resources)
set(CPACK_GENERATOR DragNDrop)
