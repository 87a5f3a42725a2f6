/* Lets the benchmarks question Zebra through a pipe. zebra.py links it with a Zebra built elsewhere.
   In:  CELLS SIDE DEPTH EXACT_FROM RESULT_FROM IS_NEW_GAME. A depth of 0 asks for the static value.
   Out: the square as 10 * row + column, its value in discs, and the CPU seconds of the search alone. */
#include <stdio.h>
#include <time.h>

#include "constant.h"
#include "display.h"
#include "game.h"
#include "getcoeff.h"
#include "globals.h"
#include "hash.h"
#include "moves.h"
#include "patterns.h"
#include "search.h"
#include "threads.h"
#include "timer.h"

enum { TABLE_BITS = 22, NO_CLOCK = 100000000, UNITS_PER_DISC = 128 };

int main(void) {
  char cells[65], side;
  int depth, exact_from, result_from, is_new_game, mover;
  global_setup(FALSE, TABLE_BITS);
  threads_init(1);
  toggle_status_log(FALSE);
  echo = FALSE;
  while (scanf("%64s %c %d %d %d %d", cells, &side, &depth, &exact_from, &result_from, &is_new_game) == 6) {
    if (is_new_game) {
      game_init(NULL, &mover);
      if (depth) setup_hash(TRUE);
    }
    for (int i = 0; i < 64; i++)
      board[10 * (i / 8) + i % 8 + 11] = cells[i] == 'X' ? BLACKSQ : cells[i] == 'O' ? WHITESQ : EMPTY;
    mover = side == 'X' ? BLACKSQ : WHITESQ;
    disks_played = disc_count(BLACKSQ) + disc_count(WHITESQ) - 4;

    EvaluationType found;
    int square = 0;
    clock_t start = clock();
    if (depth) {
      start_move(NO_CLOCK, 0, disks_played + 4);
      square = compute_move(mover, TRUE, NO_CLOCK, 0, FALSE, FALSE, depth, exact_from, result_from, FALSE, &found);
    } else {
      piece_count[BLACKSQ][disks_played] = disc_count(BLACKSQ);
      piece_count[WHITESQ][disks_played] = disc_count(WHITESQ);
      determine_pattern_indices();
      found.score = pattern_evaluation(mover);
    }
    printf("%d %f %f\n", square, (double)found.score / UNITS_PER_DISC, (double)(clock() - start) / CLOCKS_PER_SEC);
    fflush(stdout);
  }
  return 0;
}
