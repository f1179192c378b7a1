file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
add_library(fitcanyon_model STATIC ${sources})
fitcanyon_configure(fitcanyon_model)
# Loops are vectorised, but in ways that leave every result the same on every processor.
target_compile_options(fitcanyon_model PRIVATE $<$<CONFIG:Release>:-O3> -ffp-contract=off -fno-trapping-math
    # Otherwise GCC will not inline member functions into the kernels of Vectorised.h.
    $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
qt_add_resources(fitcanyon_model model_data PREFIX / BASE ../resources FILES
    ../resources/assemblies.json
    ../resources/assembly-gaps.json
    ../resources/chromatin-states.json
    ../resources/named-loci.json
    ../resources/public-data.json
    ../resources/roadmap-cell-types.json
)
target_compile_definitions(fitcanyon_model PUBLIC FITCANYON_VERSION="${PROJECT_VERSION}")
target_include_directories(fitcanyon_model SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE_DIR})
target_link_libraries(fitcanyon_model 
    PUBLIC Qt6::Core
    PRIVATE Qt6::Network Eigen3::Eigen PkgConfig::HTS PkgConfig::DEFLATE PkgConfig::ARCHIVE
)
