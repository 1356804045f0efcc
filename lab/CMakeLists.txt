find_package(LibArchive REQUIRED)
find_package(SQLiteCpp REQUIRED)

trails_library(lab
  PUBLIC trails::agents trails::arena trails::coach
  PRIVATE trails::boards Boost::headers LibArchive::LibArchive SQLiteCpp
          Threads::Threads)
# Beast's templates take far longer at -O2, and the time of a message goes to system calls.
set_source_files_properties(net/network.cpp PROPERTIES COMPILE_OPTIONS -O1)
