set(share ${CMAKE_INSTALL_DATADIR})

install(TARGETS fitcanyon)
install(FILES ${id}.desktop DESTINATION ${share}/applications)
install(FILES ${id}.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES ${id}.xml DESTINATION ${share}/mime/packages)
install(FILES ../resources/fitcanyon.svg DESTINATION ${share}/icons/hicolor/scalable/apps RENAME ${id}.svg)
install(FILES ../resources/Snakefile DESTINATION ${share}/fitcanyon)
install(FILES fitcanyon.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ../LICENSE DESTINATION ${share}/doc/fitcanyon RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME fitcanyon)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded at run time, so the search for libraries misses them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core, ca-certificates")
# It reads the .starch files of the paper's archives.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS bedops)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Fits FitCons2 and GenoCanyon to epigenomic data, and shows the scores in a\ngenome browser. It exports figures, tracks and annotated variants.")
