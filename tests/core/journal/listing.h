#pragma once

#include "../support.h"

static inline gboolean
list_entry (const KeepJournalEntry *entry, gpointer out)
{
  g_auto (KeepJournalDetails) details = { 0 };

  if (entry->type == KEEP_JOURNAL_GAP)
    g_string_append (out, entry->gap.is_damage ? "damage" : "gap");
  else if (entry->type == KEEP_JOURNAL_CELLS)
    g_string_append_printf (out, "%s:%d=%d", entry->by, entry->x, (int) entry->tiles[KEEP_AFTER]);
  else
    {
      g_assert_true (keep_journal_details_read (&details, entry));
      g_string_append_printf (out, "%s%s", entry->by, entry->type == KEEP_JOURNAL_MOVE ? "~" : ":");
      for (guint i = 0; i < details.steps->len; i++)
        {
          const KeepPatchStep *step = &g_array_index (details.steps, KeepPatchStep, i);

          g_string_append (out, *step->pointer != '\0' ? step->pointer : details.kind);
        }
    }
  g_string_append_c (out, ' ');
  return TRUE;
}

/* A word for each change and gap, the oldest first. */
static inline char *
list_journal (KeepJournal *taken)
{
  g_autoptr (KeepJournal) journal = taken;
  KeepJournalFilter filter = keep_journal_filter_all (KEEP_JOURNAL_CHANGES | KEEP_JOURNAL_GAP);
  GString *out = g_string_new (NULL);

  filter.is_oldest_first = TRUE;
  assert_ok (keep_journal_open (journal, NULL, &error));
  assert_ok (keep_journal_read (journal, &filter, list_entry, out, NULL, &error));
  return g_strchomp (g_string_free (out, FALSE));
}
