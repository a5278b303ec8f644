#include "config.h"

#include "cli-journal.h"
#include "cli-output.h"

#define BUFFER_SIZE 65536
#define JSON_SEPARATOR ",\n  "

static CliChoice choice;
static char *record_option;
static char *item;
static char *limit_option;
static gboolean as_json;
static gboolean only_counts;

static const GOptionEntry options[] = {
  { "by", 0, 0, CLI_ARG_TEXT, &choice.by, N_ ("Only this author’s changes"), N_ ("ID") },
  { "since", 0, 0, CLI_ARG_TEXT, &choice.since,
    N_ ("From then on: a time, a date, or an age such as 90m"), N_ ("TIME") },
  { "until", 0, 0, CLI_ARG_TEXT, &choice.until, N_ ("Up to then"), N_ ("TIME") },
  { "rect", 0, 0, CLI_ARG_TEXT, &choice.rect, N_ ("Only these tiles, and the records in them"),
    "X,Y,W,H" },
  { "record", 0, 0, CLI_ARG_TEXT, &record_option,
    N_ ("Only the record with this id, or the one that is now at this pointer"), N_ ("ID") },
  { "item", 0, 0, CLI_ARG_TEXT, &item,
    N_ ("Follow this item from holder to holder, and show where its total rose"), N_ ("NAME") },
  { "limit", 0, 0, CLI_ARG_TEXT, &limit_option, N_ ("Only the newest N changes"), "N" },
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print a list, with an object for each change"),
    NULL },
  { "count", 0, 0, G_OPTION_ARG_NONE, &only_counts, N_ ("Print only how many changes there are"),
    NULL },
  G_OPTION_ENTRY_NULL,
};

typedef struct
{
  Cli *cli;
  KeepProfile *profile;
  guint64 limit;
  guint64 count;
  GString *out;
  GHashTable *authors; /* as they are shown, by name */
  gint64 at;           /* of the last line */
  char *time;
  KeepJournalEntry block; /* rows of cells that wait to be one line; it may have no width */
  char *block_author;
} Printer;

static void
clear_printer (Printer *self)
{
  g_string_free (self->out, TRUE);
  g_hash_table_unref (self->authors);
  g_free (self->time);
  g_free (self->block_author);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Printer, clear_printer)

static void
flush (Printer *self)
{
  cli_print_data (self->out->str);
  g_string_truncate (self->out, 0);
}

static void
append_line (Printer *self, const KeepLogMatch *match)
{
  const KeepJournalEntry *entry = match->entry;
  const char *operation = keep_operation_get_title (entry->operation);
  g_autofree char *text = keep_journal_entry_describe (entry, match->details, self->profile);
  g_autofree char *rise = match->rise > 0 ? keep_text_dup_number (match->rise) : NULL;
  char *author = g_hash_table_lookup (self->authors, entry->by);

  if (author == NULL)
    g_hash_table_insert (self->authors, g_strdup (entry->by),
                         author = keep_author_dup_shown (entry->by));
  if (self->time == NULL || entry->at != self->at)
    {
      g_free (self->time);
      self->time = keep_journal_time_format (self->at = entry->at);
    }
  g_string_append (g_string_append (g_string_append (self->out, self->time), "  "), author);
  if (operation != NULL)
    g_string_append_printf (self->out, " (%s)", operation);
  g_string_append (g_string_append (self->out, "  "), text);
  if (rise != NULL)
    g_string_append_printf (g_string_append (self->out, "  "), _ ("[the total rose by %s]"), rise);
  g_string_append_c (self->out, '\n');
}

static void
end_block (Printer *self)
{
  if (self->block.width > 0)
    append_line (self, &(KeepLogMatch){ &self->block });
  self->block.width = 0;
}

/* Rows that were changed alike, and lie just above one another, are one line. */
static void
add_to_block (Printer *self, const KeepJournalEntry *row)
{
  KeepJournalEntry *block = &self->block;

  if (block->width == row->width && block->x == row->x && block->y == row->y + 1 &&
      block->at == row->at && block->layer == row->layer && g_str_equal (block->by, row->by) &&
      memcmp (block->tiles, row->tiles, sizeof row->tiles) == 0)
    {
      block->y--;
      block->height++;
      return;
    }
  end_block (self);
  g_free (self->block_author);
  *block = *row;
  block->by = self->block_author = g_strdup (row->by);
}

static gboolean
print_match (const KeepLogMatch *match, gpointer user_data)
{
  Printer *self = user_data;
  KeepJournalEntry entry = *match->entry;
  KeepLogMatch shown = { &entry, match->details, match->rise };
  guint32 n = MIN (keep_journal_entry_count (&entry), self->limit - self->count);

  if (entry.type != KEEP_JOURNAL_CELLS)
    end_block (self);
  if (entry.type == KEEP_JOURNAL_GAP)
    {
      g_autofree char *text = keep_journal_entry_describe (&entry, NULL, self->profile);

      if (!as_json)
        flush (self);
      cli_say ("%s: %s", self->cli->arguments[0], text);
      return TRUE;
    }
  /* The limit may leave only the newest cells of a row, which are its last. */
  if (entry.type == KEEP_JOURNAL_CELLS)
    {
      entry.seq += entry.width - n;
      entry.x += (gint32) (entry.width - n);
      entry.width = n;
    }
  if (as_json)
    keep_log_match_append_json (
        &shown, JSON_SEPARATOR,
        g_string_append (self->out, self->count > 0 ? JSON_SEPARATOR : "[\n  "));
  else if (!only_counts && entry.type == KEEP_JOURNAL_CELLS)
    add_to_block (self, &entry);
  else if (!only_counts)
    append_line (self, &shown);
  if (self->out->len > BUFFER_SIZE)
    flush (self);
  self->count += n;
  return self->count < self->limit;
}

static gboolean
parse_options (Printer *printer, KeepLogQuery *query, GError **error)
{
  if (as_json && only_counts)
    return cli_fail_usage (error, _ ("--json and --count exclude each other"));
  if (limit_option != NULL &&
      !g_ascii_string_to_unsigned (limit_option, 10, 1, G_MAXUINT64, &printer->limit, NULL))
    return cli_fail_usage (error, _ ("--limit: “%s” is not a whole number above 0"), limit_option);
  return cli_parse_choice (&choice, &query->filter, error);
}

static gboolean
run_log (Cli *cli, GError **error)
{
  gboolean has_pointer = record_option != NULL && *record_option == '/';
  g_auto (Printer) printer = { cli, .limit = G_MAXUINT64, .out = g_string_new (NULL),
                               .authors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                                 g_free) };
  KeepLogQuery query = { .id = has_pointer ? NULL : record_option, .item = item };
  g_autoptr (KeepJournal) journal =
      parse_options (&printer, &query, error) ? cli_open_journal (cli, has_pointer, error) : NULL;
  g_autoptr (KeepRecord) record = NULL;

  if (journal == NULL)
    return FALSE;
  printer.profile = query.profile =
      has_pointer ? keep_snapshot_get_profile (keep_journal_get_room (journal)) : cli->profile;
  if (has_pointer)
    query.record = record =
        keep_snapshot_dup_record_at (keep_journal_get_room (journal), record_option, error);
  if (has_pointer && record == NULL)
    {
      g_prefix_error (error, "%s: ", record_option);
      return FALSE;
    }
  if (!keep_journal_query (journal, &query, print_match, &printer, cli->progress, error))
    return FALSE;
  end_block (&printer);
  if (as_json)
    g_string_append (printer.out, printer.count > 0 ? "\n]\n" : "[]\n");
  else if (only_counts)
    g_string_append_printf (printer.out, "%" G_GUINT64_FORMAT "\n", printer.count);
  flush (&printer);
  return TRUE;
}

const CliCommand cli_log = {
  .name = "log",
  .synopsis = N_ ("FILE"),
  .summary = N_ ("List who changed what, the newest first"),
  .example = "tilekeep log rooms/farm.json --rect=0,0,64,64 --since 12h",
  .least_arguments = 1,
  .most_arguments = 1,
  .traits = CLI_USES_PROFILE,
  .options = options,
  .run = run_log,
};
