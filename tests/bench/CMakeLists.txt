add_executable(fitcanyon_bench Bench.cpp CommandBench.cpp EmBench.cpp ImportBench.cpp LocusBench.cpp TreeBench.cpp WideBench.cpp)
fitcanyon_configure(fitcanyon_bench)
target_link_libraries(fitcanyon_bench PRIVATE fitcanyon_app Eigen3::Eigen)
add_dependencies(fitcanyon_bench fitcanyon)
