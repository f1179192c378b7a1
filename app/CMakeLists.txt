add_library(fitcanyon_app STATIC
    commands/CanyonCommand.cpp
    commands/Command.cpp
    commands/NewCommand.cpp
    commands/ScoresCommand.cpp
    commands/SelectionCommand.cpp
    commands/SimulateCommand.cpp
    commands/SummariesCommand.cpp
    commands/TreeCommand.cpp
)
fitcanyon_configure(fitcanyon_app)
target_link_libraries(fitcanyon_app PUBLIC fitcanyon_model)

add_executable(fitcanyon main.cpp)
fitcanyon_configure(fitcanyon)
target_link_libraries(fitcanyon PRIVATE fitcanyon_app)
