find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)

trails_library(arena
  PUBLIC trails::agents trails::boards
  PRIVATE Boost::headers SQLiteCpp TBB::tbb)
