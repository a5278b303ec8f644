/* Bringing records forward and sending them backward, against a model of which covers which. */

#include "config.h"

#include "support.h"

#define N_BOXES 7
#define SIDE 96

typedef struct
{
  int x;
  int y;
  gint64 order;
} Box;

static gboolean
overlap (const Box *a, const Box *b)
{
  return ABS (a->x - b->x) < SIDE && ABS (a->y - b->y) < SIDE;
}

static gint64
get_height (const Box *boxes, int index, int direction)
{
  return direction * (boxes[index].order * N_BOXES + index);
}

static KeepRoom *
make_room (GRand *random, Box *boxes)
{
  g_autoptr (GString) text = g_string_new ("{'v':1,'terrain':[],'entities':[");

  for (int i = 0; i < N_BOXES; i++)
    {
      boxes[i] = (Box){ g_rand_int_range (random, 0, 8) * 32, g_rand_int_range (random, 0, 4) * 32,
                        g_rand_int_range (random, -3, 4) / 2 };
      g_string_append_printf (text,
                              "%s{'pos':{'x':%d,'y':%d},'tilekeep':{'shape':'rectangle','size':{'w'"
                              ":%d,'h':%d},'order':%d}}",
                              i > 0 ? "," : "", boxes[i].x, boxes[i].y, SIDE, SIDE,
                              (int) boxes[i].order);
    }
  return load_room (g_string_append (text, "]}")->str);
}

/* -1 if the box has none to pass. */
static int
find_next (const Box *boxes, int moved, int direction)
{
  int next = -1;

  for (int i = 0; i < N_BOXES; i++)
    if (overlap (&boxes[i], &boxes[moved]) &&
        get_height (boxes, i, direction) > get_height (boxes, moved, direction) &&
        (next < 0 || get_height (boxes, i, direction) < get_height (boxes, next, direction)))
      next = i;
  return next;
}

static void
check_step (GRand *random, int direction)
{
  Box before[N_BOXES];
  Box after[N_BOXES];
  g_autoptr (KeepRoom) room = make_room (random, before);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepSelection) selection = keep_selection_new ();
  int moved = g_rand_int_range (random, 0, N_BOXES);
  int next = find_next (before, moved, direction);

  keep_selection_add (selection, get_handle (room, KEEP_KIND_ENTITIES, moved), "");
  g_assert_cmpint (keep_transaction_reorder_by_one (transaction, selection, direction > 0, NULL),
                   ==, next >= 0);
  for (int i = 0; i < N_BOXES; i++)
    {
      g_autofree char *pointer = g_strdup_printf ("/entities/%d/tilekeep/order", i);
      g_autofree char *order = dup_value (room, pointer);

      g_assert_true (g_ascii_string_to_signed (order, 10, -99, 99, &after[i].order, NULL));
    }
  for (int a = 0; a < N_BOXES; a++)
    for (int b = 0; b < a; b++)
      if (overlap (&before[a], &before[b]))
        g_assert_cmpint ((get_height (before, a, 1) > get_height (before, b, 1)) !=
                             (get_height (after, a, 1) > get_height (after, b, 1)),
                         ==, a == MAX (moved, next) && b == MIN (moved, next));
}

static void
test_only_two_change_places (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 600; round++)
    check_step (random, round % 2 == 0 ? 1 : -1);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/reorder/only-two-change-places", test_only_two_change_places);
  return g_test_run ();
}
