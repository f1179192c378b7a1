add_library(fitcanyon_app STATIC
    Example.cpp
    HelpWindow.cpp
    MainWindow.cpp
    ProjectView.cpp
    StartPage.cpp
    commands/AnalyseCommand.cpp
    commands/AnalysisOptions.cpp
    commands/AnnotateCommand.cpp
    commands/CanyonCommand.cpp
    commands/Command.cpp
    commands/DownloadCommand.cpp
    commands/ExportCommand.cpp
    commands/FigureCommand.cpp
    commands/NewCommand.cpp
    commands/ScoresCommand.cpp
    commands/SelectionCommand.cpp
    commands/SimulateCommand.cpp
    commands/SummariseCommand.cpp
    commands/TreeCommand.cpp
)
fitcanyon_configure(fitcanyon_app)
target_link_libraries(fitcanyon_app PUBLIC fitcanyon_views)
set_target_properties(fitcanyon_app PROPERTIES AUTOMOC ON)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ../docs/*)
qt_add_resources(fitcanyon_app manual PREFIX / BASE .. FILES ${manual})
qt_add_resources(fitcanyon_app icon PREFIX / BASE ../resources FILES ../resources/fitcanyon.png)

add_executable(fitcanyon main.cpp)
fitcanyon_configure(fitcanyon)
target_link_libraries(fitcanyon PRIVATE fitcanyon_app)
