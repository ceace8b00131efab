// A program written against warren.h of release 1.
#include <stdio.h>

#include "check.h"

static int checks = 0;
static int failures = 0;

bool check(bool holds, const char* condition, const char* file, int line) {
  ++checks;
  if (holds) return true;
  ++failures;
  fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
  return false;
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: warren-release1-c tests/formats/version1/level.wrn\n", stderr);
    return 2;
  }
  checkLayout();
  checkCalls(argv[1]);
  printf("%d of %d checks failed\n", failures, checks);
  return failures == 0 ? 0 : 1;
}
