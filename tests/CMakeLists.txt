add_executable(fitcanyon_tests
    main.cpp
    commands/ExportTest.cpp
    commands/WorkflowTest.cpp
    model/AnalysisTest.cpp
    model/CanyonTest.cpp
    model/DerivationTest.cpp
    model/DownloadTest.cpp
    model/FormatTest.cpp
    model/InsightTest.cpp
    model/ProjectTest.cpp
    model/ReaderTest.cpp
    model/ScoresTest.cpp
    model/SharedDataTest.cpp
    model/TreeTest.cpp
    support/Driver.cpp
    support/Mirror.cpp
    support/PublicMirror.cpp
    support/ReadAnything.cpp
    support/Samples.cpp
    support/Testing.cpp
    window/LocusTest.cpp
    window/PagesTest.cpp
    window/PublicDataTest.cpp
    window/WindowTest.cpp
)
fitcanyon_configure(fitcanyon_tests)
set_target_properties(fitcanyon_tests PROPERTIES AUTOMOC ON)
target_compile_definitions(fitcanyon_tests PRIVATE FITCANYON_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fitcanyon_tests PRIVATE fitcanyon_app Qt6::Network Qt6::Test)
add_dependencies(fitcanyon_tests fitcanyon)

find_library(BIGWIG_LIBRARY BigWig)
find_path(BIGWIG_INCLUDE_DIR bigWig.h PATH_SUFFIXES libbigwig)
if(BIGWIG_LIBRARY AND BIGWIG_INCLUDE_DIR)
    target_compile_definitions(fitcanyon_tests PRIVATE FITCANYON_HAVE_LIBBIGWIG)
    target_include_directories(fitcanyon_tests SYSTEM PRIVATE ${BIGWIG_INCLUDE_DIR})
    target_link_libraries(fitcanyon_tests PRIVATE ${BIGWIG_LIBRARY})
endif()

get_target_property(suites fitcanyon_tests SOURCES)
list(FILTER suites INCLUDE REGEX "Test\\.cpp$")
foreach(source IN LISTS suites)
    get_filename_component(suite ${source} NAME_WE)
    add_test(NAME ${suite} COMMAND fitcanyon_tests ${suite})
    set_tests_properties(${suite} PROPERTIES SKIP_REGULAR_EXPRESSION "Totals: [01] passed, 0 failed, [1-9]")
endforeach()

if(LINUX)
    add_subdirectory(bench)
endif()

if(FITCANYON_SANITIZE MATCHES "fuzzer")
    add_executable(fitcanyon_fuzz fuzz/Fuzz.cpp support/ReadAnything.cpp)
    fitcanyon_configure(fitcanyon_fuzz)
    target_link_libraries(fitcanyon_fuzz PRIVATE fitcanyon_model)
    target_link_options(fitcanyon_fuzz PRIVATE -fsanitize=fuzzer)
endif()
