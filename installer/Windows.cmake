# Untested. For MSYS2's UCRT64 toolchain, since htslib does not build with MSVC.
set_target_properties(fitcanyon_desktop PROPERTIES OUTPUT_NAME fitcanyonw)
foreach(program fitcanyon fitcanyon_desktop)
    target_sources(${program} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/fitcanyon.rc)
endforeach()
get_filename_component(toolchain ${CMAKE_CXX_COMPILER} DIRECTORY)
install(TARGETS fitcanyon fitcanyon_desktop
    RUNTIME_DEPENDENCIES DIRECTORIES ${toolchain}
    PRE_EXCLUDE_REGEXES "^api-ms-" "^ext-ms-"
    POST_EXCLUDE_REGEXES "[Ss]ystem32"
    RUNTIME
)
install(FILES ../LICENSE ../resources/Snakefile DESTINATION .)

set(CPACK_GENERATOR NSIS)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_PACKAGE_INSTALL_DIRECTORY FitCanyon)
set(CPACK_PACKAGE_EXECUTABLES fitcanyonw FitCanyon)
set(CPACK_NSIS_MUI_ICON ${CMAKE_CURRENT_SOURCE_DIR}/fitcanyon.ico)
set(CPACK_NSIS_EXTRA_INSTALL_COMMANDS [[
WriteRegStr HKCR ".fitcanyon" "" "FitCanyon.Project"
WriteRegStr HKCR "FitCanyon.Project\shell\open\command" "" '"$INSTDIR\bin\fitcanyonw.exe" "%1"'
]])
set(CPACK_NSIS_EXTRA_UNINSTALL_COMMANDS [[
DeleteRegKey HKCR ".fitcanyon"
DeleteRegKey HKCR "FitCanyon.Project"
]])
