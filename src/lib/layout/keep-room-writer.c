/* The one layout: a member or record per line, each with its tokens as they were. */

#include "config.h"

#include "layout/keep-room-text-private.h"

#define MEMBER_INDENT "  "
#define RECORD_INDENT "    "
#define INNER_INDENT "      "

typedef struct
{
  GString *out;
  KeepSnapshot *snapshot;
  KeepProgress *progress;
  gboolean in_line_comment;
} Writer;

/* An object or list being written an item to a line. */
typedef struct
{
  const char *indent;
  gboolean owes_comma;
} Block;

static void
start_line (Writer *self, const char *indent)
{
  if (self->out->len > 0)
    g_string_append_c (self->out, '\n');
  g_string_append (self->out, indent);
  self->in_line_comment = FALSE;
}

static void
write_token (Writer *self, const KeepToken *token, const char *indent)
{
  gboolean is_comment = keep_token_is_comment (token);

  if (self->in_line_comment || (is_comment && token->starts_line))
    start_line (self, indent);
  else if (is_comment && self->out->len > 0)
    g_string_append_c (self->out, ' ');
  g_string_append_len (self->out, token->span.text, (gssize) token->span.length);
  self->in_line_comment = token->type == KEEP_TOKEN_LINE_COMMENT;
}

static void
pay_comma (Writer *self, Block *block)
{
  if (block->owes_comma)
    write_token (self, &(KeepToken){ KEEP_TOKEN_COMMA, keep_json_wrap (",") }, block->indent);
  block->owes_comma = FALSE;
}

/* Writes the comments between two items, each on the side of the comma that it was on. */
static void
write_gap (Writer *self, Block *block, const char *at, const char *end, gboolean more_follows)
{
  if (more_follows && keep_json_find_comma (at, end) == NULL)
    pay_comma (self, block);

  for (KeepToken token; keep_json_next_token (&at, end, &token);)
    if (token.type != KEEP_TOKEN_COMMA)
      write_token (self, &token, block->indent);
    else if (more_follows)
      pay_comma (self, block);
}

static void
start_item (Writer *self, Block *block)
{
  pay_comma (self, block);
  start_line (self, block->indent);
  block->owes_comma = TRUE;
}

static void
close_list (Writer *self, gsize opened_at)
{
  if (self->out->len > opened_at + 1)
    start_line (self, MEMBER_INDENT);
  g_string_append_c (self->out, ']');
}

static gboolean
write_terrain (Writer *self, KeepJson hollow, GError **error)
{
  Block block = { RECORD_INDENT, self->snapshot->n_edits > 0 };
  gsize opened_at = self->out->len;
  const char *gap = hollow.text + 1;

  g_string_append_c (self->out, '[');
  if (!keep_write_overlay (self->out, self->snapshot, self->progress, error))
    return FALSE;

  for (KeepJsonIter iter = keep_json_iter (hollow); keep_json_iter_next (&iter);
       gap = keep_json_end (iter.value))
    {
      write_gap (self, &block, gap, iter.value.text, TRUE);
      start_item (self, &block);
      keep_json_print (self->out, iter.value, INNER_INDENT);
    }
  write_gap (self, &block, gap, keep_json_end (hollow) - 1, FALSE);
  close_list (self, opened_at);
  return TRUE;
}

static gboolean
write_records (Writer *self, KeepKind kind, KeepJson hollow, GError **error)
{
  g_autoptr (GPtrArray) records = keep_snapshot_list_records (self->snapshot, kind, error);
  KeepJsonIter marks = keep_json_iter (hollow);
  Block block = { RECORD_INDENT };
  gsize opened_at = self->out->len;
  const char *gap = hollow.text + 1;
  gboolean has_mark = TRUE;
  guint next = 0;

  if (records == NULL)
    return FALSE;

  g_string_append_c (self->out, '[');
  while (has_mark)
    {
      gint64 last_handle = G_MAXINT64;

      has_mark = keep_json_iter_next (&marks);
      write_gap (self, &block, gap, has_mark ? marks.value.text : keep_json_end (hollow) - 1,
                 next < records->len);
      if (has_mark)
        {
          keep_json_get_int (marks.value, &last_handle);
          gap = keep_json_end (marks.value);
        }
      for (; next < records->len &&
             keep_record_get_handle (records->pdata[next]) <= (KeepHandle) last_handle;
           next++)
        {
          start_item (self, &block);
          keep_json_print (self->out, keep_record_get_json (records->pdata[next]), INNER_INDENT);
        }
    }
  close_list (self, opened_at);
  return TRUE;
}

static gboolean
write_bulk (Writer *self, const char *name, KeepJson hollow, GError **error)
{
  KeepKind kind;

  if (keep_kind_from_name (name, &kind))
    return write_records (self, kind, hollow, error);
  return write_terrain (self, hollow, error);
}

/* @counts says that no later member has the same name. */
static gboolean
write_member (Writer *self, const KeepJsonIter *member, gboolean counts, GError **error)
{
  g_autofree char *name = keep_json_dup_key (member->key);
  const char *at = member->key.text;

  for (KeepToken token; keep_json_next_token (&at, member->value.text, &token);)
    write_token (self, &token, RECORD_INDENT);
  if (self->in_line_comment)
    start_line (self, RECORD_INDENT);
  else
    g_string_append_c (self->out, ' ');

  if (counts && keep_is_bulk_member (member->key, member->value))
    return write_bulk (self, name, member->value, error);
  keep_json_print (self->out, member->value, RECORD_INDENT);
  return TRUE;
}

/* The values of the bulk members that count. */
static GHashTable *
find_hollows (KeepJson header)
{
  GHashTable *hollows = g_hash_table_new (NULL, NULL);

  g_hash_table_add (hollows, (gpointer) keep_json_member (header, "terrain").text);
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    g_hash_table_add (hollows,
                      (gpointer) keep_json_member (header, keep_kind_get_name (kind)).text);
  return hollows;
}

static gboolean
write_room (Writer *self, GError **error)
{
  KeepJson header = self->snapshot->header;
  GRefString *text = self->snapshot->header_text;
  g_autoptr (GHashTable) hollows = find_hollows (header);
  const char *gap = header.text + 1;
  Block outside = { "" };
  Block block = { MEMBER_INDENT };

  write_gap (self, &outside, text, header.text, FALSE);
  start_line (self, "");
  g_string_append_c (self->out, '{');

  for (KeepJsonIter iter = keep_json_iter (header); keep_json_iter_next (&iter);
       gap = keep_json_end (iter.value))
    {
      write_gap (self, &block, gap, iter.key.text, TRUE);
      start_item (self, &block);
      if (!write_member (self, &iter, g_hash_table_contains (hollows, iter.value.text), error))
        return FALSE;
    }
  write_gap (self, &block, gap, keep_json_end (header) - 1, FALSE);

  start_line (self, "");
  g_string_append_c (self->out, '}');
  write_gap (self, &outside, keep_json_end (header), text + g_ref_string_length (text), FALSE);
  start_line (self, "");
  return TRUE;
}

/**
 * keep_snapshot_dup_text:
 * @progress: (nullable):
 *
 * Returns: (transfer full): the room as the content of a JSON file
 */
GBytes *
keep_snapshot_dup_text (KeepSnapshot *self, KeepProgress *progress, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);

  if (!write_room (&(Writer){ out, self, progress }, error))
    return NULL;
  return g_string_free_to_bytes (g_steal_pointer (&out));
}

/* The text of the overlay or of a list of records, which the header has as a list. */
char *
keep_snapshot_dup_bulk_text (KeepSnapshot *self, const char *name, GError **error)
{
  GBytes *file = keep_snapshot_get_file_text (self);
  g_autoptr (GString) out = g_string_new (NULL);
  KeepJson whole;

  /* An index into an unchanged overlay means what the user sees in the file, sorted or not. */
  if (file != NULL && keep_json_parse_file (file, &whole, NULL))
    {
      KeepJson list = keep_json_member (whole, name);

      return g_strndup (list.text, list.length);
    }
  if (!write_bulk (&(Writer){ out, self }, name, keep_json_member (self->header, name), error))
    return NULL;
  return g_string_free (g_steal_pointer (&out), FALSE);
}
