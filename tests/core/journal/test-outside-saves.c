/* What an open room's reload journals of another program's saves. */

#include "../support.h"

#define TWO_ROOMS(attic, cellar)                                                                   \
  "{'levels':{'attic':{'map':[[" attic "]]},'cellar':{'map':[[" cellar "]]}}}"

static gboolean
note_entry (const KeepJournalEntry *entry, gpointer text)
{
  if (entry->type == KEEP_JOURNAL_CELLS)
    g_string_append_printf (text, "%s:%d ", entry->by, (int) entry->tiles[KEEP_AFTER]);
  else
    g_string_append (text, entry->type == KEEP_JOURNAL_GAP ? "gap " : "other ");
  return TRUE;
}

static char *
dup_history (const char *path)
{
  g_autoptr (KeepJournal) journal = keep_journal_new (path, NULL);
  KeepJournalFilter filter = keep_journal_filter_all (KEEP_JOURNAL_CHANGES | KEEP_JOURNAL_GAP);
  GString *text = g_string_new (NULL);

  filter.is_oldest_first = TRUE;
  assert_ok (keep_journal_open (journal, NULL, &error));
  assert_ok (keep_journal_read (journal, &filter, note_entry, text, NULL, &error));
  return g_string_free (text, FALSE);
}

static gboolean
reload (Opened *opened)
{
  g_autoptr (KeepReload) self = keep_reload_new (opened->room, opened->store);

  return keep_reload_run (self, NULL, NULL);
}

static void
paint_and_save (const char *path, KeepTile tile)
{
  g_auto (Opened) opened = open_path (path);

  paint (opened.room, (KeepRect){ 0, 0, 1, 1 }, tile);
  assert_ok (keep_store_set_author (opened.store, "ana", &error));
  assert_ok (save (&opened, &error));
}

static void
test_once (void)
{
  const char *path = write_scratch ("w.json", json ("{'seed':1,'terrain':[[0,0,1]]}"));
  g_auto (Opened) first = open_path (path);
  g_auto (Opened) second = open_path (path);

  write_scratch ("w.json", json ("{'seed':1,'terrain':[[0,0,"));
  g_assert_false (reload (&first));
  write_scratch ("w.json", json ("{'seed':1,'terrain':[[0,0,2]]}"));
  g_assert_true (reload (&first) && reload (&second));
  paint_and_save (path, 3);
  g_assert_true (reload (&first));
  assert_taken (dup_history (path), "game:2 ana:3 ");
}

static void
test_many_rooms (void)
{
  const char *attic = scratch_path ("w.json#attic");
  const char *cellar = scratch_path ("w.json#cellar");
  g_auto (Opened) opened = { 0 };

  write_scratch ("tilekeep.profile", json ("{'layout':{'rooms':{'at':'/levels/*'},"
                                           "'layers':[{'at':'{room}/map/{y}/{x}'}]}}"));
  write_scratch ("w.json", json (TWO_ROOMS ("1", "2")));
  paint_and_save (cellar, 3);
  paint_and_save (attic, 4);
  opened = open_path (attic);
  write_scratch ("w.json", json (TWO_ROOMS ("5", "6")));
  g_assert_true (reload (&opened));
  assert_taken (dup_history (attic), "ana:4 game:5 ");
  assert_taken (dup_history (cellar), "ana:3 game:6 ");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/outside-saves/once", test_once);
  add_test ("/outside-saves/many-rooms", test_many_rooms);
  return g_test_run ();
}
