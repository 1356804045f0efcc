#include "ui/cli/command.h"

int main(int argc, char** argv) { return trails::cli::run(argc, argv); }
