#include "config.h"

#include "journal/keep-coloring.h"
#include "journal/keep-journal-private.h"

#define MINUTE (G_GINT64_CONSTANT (60) * 1000)

typedef struct
{
  char *name;
  guint n_samples;
  guint8 group;
} Author;

typedef struct
{
  const KeepColoring *coloring;
  KeepProfile *profile;
  KeepRect cells;
  guint8 *groups;
  Author **owners; /* of each sample; NULL while no change to it was met */
  gsize n_open;    /* how many of those are NULL */
  GHashTable *authors;
  KeepJournalDetails details;
} Reading;

static void
free_author (gpointer author)
{
  g_free (((Author *) author)->name);
  g_free (author);
}

static Author *
get_author (Reading *self, const char *name)
{
  Author *author = g_hash_table_lookup (self->authors, name);

  if (author == NULL)
    {
      author = g_memdup2 (&(Author){ g_strdup (name), 0, KEEP_OTHER_AUTHORS }, sizeof *author);
      g_hash_table_insert (self->authors, author->name, author);
    }
  return author;
}

static KeepAge
classify_age (gint64 age)
{
  static const gint64 minutes[] = { 10, 60, 1440, 10080 };
  KeepAge group = 0;

  while (group < KEEP_AGE_OLDER && age >= minutes[group] * MINUTE)
    group++;
  return group;
}

/* A record counts for its middle cell, since an area would hide all that is in it. Players do not
 * count: they are wherever they went last. */
static KeepRect
find_cells (Reading *self, const KeepJournalEntry *entry)
{
  const KeepJournalRecord *sides = self->details.sides;
  KeepKind kind;
  KeepRect cells;

  if (entry->type == KEEP_JOURNAL_CELLS)
    return keep_journal_entry_get_cells (entry);
  if (!keep_journal_details_read (&self->details, entry) ||
      (keep_profile_find_kind (self->profile, self->details.kind, &kind) &&
       kind == KEEP_KIND_PLAYERS))
    return (KeepRect){ 0 };
  cells = sides[sides[KEEP_AFTER].exists ? KEEP_AFTER : KEEP_BEFORE].cells;
  return (KeepRect){ cells.x + cells.width / 2, cells.y + cells.height / 2, MIN (cells.width, 1),
                     1 };
}

/* The newest entries come first, so the first to meet a sample has it. */
static gboolean
claim_samples (const KeepJournalEntry *entry, gpointer user_data)
{
  Reading *self = user_data;
  const KeepGrid *grid = &self->coloring->grid;
  KeepRect row = keep_rect_intersection (find_cells (self, entry), self->cells);
  Author *author = NULL;
  gint64 start;

  if (keep_rect_is_empty (row) || g_str_equal (entry->by, KEEP_GENERATOR_AUTHOR))
    return TRUE;
  start = (row.y - grid->y) / grid->stride * grid->columns;
  for (gint64 i = start + (row.x - grid->x) / grid->stride;
       i <= start + (row.x + row.width - 1 - grid->x) / grid->stride; i++)
    if (self->owners[i] == NULL)
      {
        author = author != NULL ? author : get_author (self, entry->by);
        author->n_samples++;
        self->owners[i] = author;
        self->groups[i] = classify_age (self->coloring->at - entry->at);
        self->n_open--;
      }
  return self->n_open > 0;
}

static int
compare_authors (gconstpointer a, gconstpointer b)
{
  const Author *first = a;
  const Author *second = b;

  if (first->n_samples != second->n_samples)
    return first->n_samples > second->n_samples ? -1 : 1;
  return strcmp (first->name, second->name);
}

/* The first group of that name, or KEEP_OTHER_AUTHORS. A NULL @name finds a free one. */
static guint8
find_group (const KeepColoring *self, const char *name)
{
  guint8 group = 0;

  while (group < KEEP_N_NAMED_AUTHORS && g_strcmp0 (self->authors[group], name) != 0)
    group++;
  return group;
}

static void
name_groups (KeepColoring *self, GHashTable *authors)
{
  g_autoptr (GList) busiest = g_list_sort (g_hash_table_get_values (authors), compare_authors);
  const GList *end = g_list_nth (busiest, KEEP_N_NAMED_AUTHORS);
  KeepColoring before = *self;

  memset ((void *) self->authors, 0, sizeof self->authors);
  self->has_other_authors = end != NULL;
  for (const GList *link = busiest; link != end; link = link->next)
    {
      Author *author = link->data;

      author->group = find_group (&before, author->name);
      if (author->group != KEEP_OTHER_AUTHORS)
        self->authors[author->group] = before.authors[author->group];
    }
  for (const GList *link = busiest; link != end; link = link->next)
    {
      Author *author = link->data;

      if (author->group == KEEP_OTHER_AUTHORS)
        author->group = find_group (self, NULL);
      if (author->group != KEEP_OTHER_AUTHORS)
        self->authors[author->group] = g_intern_string (author->name);
    }
}

/* Gives the group of each sample, row by row, or KEEP_NO_GROUP where the journal has no change. */
guint8 *
keep_coloring_read (KeepColoring *self,
                    KeepJournal *journal,
                    KeepProgress *progress,
                    GError **error)
{
  const KeepGrid *grid = &self->grid;
  gsize n_samples = (gsize) grid->columns * grid->rows;
  g_autofree guint8 *groups = memset (g_malloc (n_samples), KEEP_NO_GROUP, n_samples);
  g_autofree Author **owners = g_new0 (Author *, n_samples);
  g_autoptr (GHashTable) authors =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_author);
  KeepJournalFilter filter = keep_journal_filter_all (KEEP_JOURNAL_CELLS | KEEP_JOURNAL_RECORD);
  KeepRect cells = { grid->x, grid->y, (gint64) grid->columns * grid->stride,
                     (gint64) grid->rows * grid->stride };
  Reading reading = { self, journal->profile, cells, groups, owners, n_samples, authors };
  gboolean is_read;

  filter.until = self->at;
  filter.cells = cells;
  is_read = keep_journal_read (journal, &filter, claim_samples, &reading, progress, error);
  keep_journal_details_clear (&reading.details);
  if (!is_read)
    return NULL;
  name_groups (self, authors);
  for (gsize i = 0; self->by == KEEP_COLOR_BY_AUTHOR && i < n_samples; i++)
    if (owners[i] != NULL)
      groups[i] = owners[i]->group;
  return g_steal_pointer (&groups);
}
