file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
add_library(fitcanyon_views STATIC ${sources})
fitcanyon_configure(fitcanyon_views)
set_target_properties(fitcanyon_views PROPERTIES AUTOMOC ON)
target_link_libraries(fitcanyon_views
    PUBLIC fitcanyon_model Qt6::Widgets
    PRIVATE Qt6::Charts Qt6::Svg Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6
)
