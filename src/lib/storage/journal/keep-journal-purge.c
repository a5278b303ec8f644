#include "config.h"

#include <sys/file.h>

#include "base/keep-error-private.h"
#include "storage/journal/keep-journal-purge-private.h"
#include "storage/journal/keep-segment-encoder-private.h"
#include "storage/journal/keep-segment-reader-private.h"

#define HOUR 3600000
#define DAY (24.0 * HOUR)
/* Neighbours are merged while they stay below this. */
#define MOST_MERGED_BYTES (1 << 20)
/* A save waits for the purge, so the rest is left to the next. */
#define MOST_REWRITES 8

static double
read_limit (KeepJson settings, const char *name, double usual)
{
  double value = usual;

  return keep_json_get_double (keep_json_member (settings, name), &value) && value >= 0
             ? MIN (value, 1e6)
             : usual;
}

KeepJournalLimits
keep_journal_limits_read (KeepProfile *profile)
{
  KeepJson settings = keep_json_member (keep_profile_get_json (profile), "journal");
  KeepJson is_on = keep_json_member (settings, "enabled");
  double days = read_limit (settings, "days", 90);

  return (KeepJournalLimits){
    keep_json_get_kind (is_on) != KEEP_JSON_BOOLEAN || keep_json_is_true (is_on),
    (gint64) (days * DAY),
    (gint64) (MIN (read_limit (settings, "shortDays", 14), days) * DAY),
    (guint64) (read_limit (settings, "megabytes", 128) * (1 << 20)),
  };
}

/* How often a purge is due. */
gint64
keep_journal_limits_get_period (const KeepJournalLimits *self)
{
  return CLAMP (self->minor_age / 10, 1, HOUR);
}

/* The segments of one file, or of several that are to become one. */
typedef struct
{
  guint first;
  guint end;
  guint64 size;
  guint64 n_entries;
  gint64 earliest;
  gint64 latest;
  gint64 earliest_minor;
} Span;

typedef struct
{
  KeepFolder *folder;
  int room_fd;
  GArray *segments;
  gint64 cutoff;       /* what is older goes */
  gint64 minor_cutoff; /* likewise, for causes and moves */
  gint64 slack;        /* how far past its cutoff an entry may be before its file is written anew */
} Purge;

static Span
join (Span a, Span b)
{
  return (Span){ a.first,
                 b.end,
                 a.size + b.size,
                 a.n_entries + b.n_entries,
                 MIN (a.earliest, b.earliest),
                 MAX (a.latest, b.latest),
                 MIN (a.earliest_minor, b.earliest_minor) };
}

static GArray *
list_files (const GArray *segments)
{
  GArray *files = g_array_new (FALSE, FALSE, sizeof (Span));

  for (guint i = 0; i < segments->len; i++)
    {
      const KeepSegment *segment = keep_segments_get (segments, i);
      const KeepSegmentHead *head = &segment->head;
      Span span = { i,
                    i + 1,
                    keep_segment_get_end (segment) - segment->offset,
                    head->n_entries,
                    head->earliest,
                    head->latest,
                    head->earliest_minor };

      if (i > 0 && segment[-1].file == segment->file)
        g_array_index (files, Span, files->len - 1) =
            join (g_array_index (files, Span, files->len - 1), span);
      else
        g_array_append_val (files, span);
    }
  return files;
}

/* Segments that follow one another without a gap, and become one save. */
typedef struct
{
  KeepSegmentEncoder *encoder;
  KeepSegmentHead head;
} Chain;

static gboolean
end_chain (Chain *chain, GByteArray *out, GError **error)
{
  g_autoptr (KeepSegmentEncoder) encoder = g_steal_pointer (&chain->encoder);

  return encoder == NULL || (keep_segment_encoder_finish (encoder, chain->head.end_seq, error) &&
                             keep_segment_encoder_write (encoder, &chain->head, out) > 0);
}

/* What a save notes of itself only serves to give the room as it was, so it goes once that can no
 * longer be done. */
static void
add_to_chain (const Purge *self,
              Chain *chain,
              const KeepSegmentHead *head,
              const GPtrArray *entries)
{
  if (chain->encoder == NULL)
    *chain = (Chain){ keep_segment_encoder_new (head->first_seq, head->latest), *head };
  chain->head.end_seq = head->end_seq;
  chain->head.versions[KEEP_AFTER] = head->versions[KEEP_AFTER];
  chain->head.mark = MAX (head->mark, KEEP_SAVED_MARK);
  chain->head.thinned_until = MAX (chain->head.thinned_until, head->thinned_until);
  for (guint i = 0; i < entries->len; i++)
    {
      const KeepJournalEntry *entry = entries->pdata[i];
      gboolean is_minor = keep_journal_entry_is_minor (entry) ||
                          (entry->type == KEEP_JOURNAL_BOOKKEEPING &&
                           chain->head.thinned_until >= entry->at - self->slack);

      if (entry->at < (is_minor ? self->minor_cutoff : self->cutoff))
        chain->head.thinned_until = MAX (chain->head.thinned_until, entry->at);
      else
        keep_segment_encoder_add (chain->encoder, entry);
      if (entry->at < self->cutoff)
        chain->head.since = MAX (chain->head.since, entry->at);
    }
}

/* A damaged segment is left out, and its seqs then show the gap. */
static gboolean
encode_span (const Purge *self, Span span, GByteArray *out, GError **error)
{
  const KeepJournalFilter all = keep_journal_filter_all (KEEP_JOURNAL_EVERYTHING);
  g_auto (KeepSegmentReader) reader = keep_segment_reader ();
  g_auto (KeepJournalFile) file = { 0 };
  Chain chain = { 0 };

  for (guint i = span.first; i < span.end; i++)
    {
      const KeepSegment *segment = keep_segments_get (self->segments, i);
      gboolean is_sound = keep_journal_folder_open_file (self->folder, segment->file, &file) &&
                          keep_segment_reader_read (&reader, &file, segment, &all);

      if (file.failure != 0)
        {
          g_clear_pointer (&chain.encoder, keep_segment_encoder_free);
          errno = file.failure;
          return keep_fail_errno (error, _ ("Cannot read the file"), self->folder->path);
        }
      if (chain.encoder != NULL &&
          (!is_sound || !keep_segment_follows (segment, segment - 1) ||
           (segment->head.flags & KEEP_SEGMENT_CREATES) != 0) &&
          !end_chain (&chain, out, error))
        return FALSE;
      if (is_sound)
        add_to_chain (self, &chain, &segment->head, reader.found);
    }
  return end_chain (&chain, out, error);
}

/* The first file takes all. If the others outlast a crash, their seqs show them up as copies. */
static gboolean
rewrite (const Purge *self, Span span, GError **error)
{
  guint64 name = keep_segments_get (self->segments, span.first)->file;
  g_autofree char *text = keep_journal_name_file (name);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  if (!encode_span (self, span, bytes, error) ||
      (bytes->len > 0 &&
       !keep_journal_folder_put_file (self->folder, text, bytes, self->room_fd, error)))
    return FALSE;
  for (guint i = span.first + 1; bytes->len > 0 && i < span.end; i++)
    if (keep_segments_get (self->segments, i)->file !=
        keep_segments_get (self->segments, i - 1)->file)
      keep_journal_folder_remove_file (self->folder, keep_segments_get (self->segments, i)->file);
  return TRUE;
}

/* Returns how many of the oldest @files go. The last stays, since the next save needs it. Causes
 * and moves stay only within the newer half of @limit, so that they do not push people's changes
 * out. */
static guint
apply_size_limit (Purge *self, const GArray *files, guint64 limit)
{
  guint64 size = 0;

  for (guint i = files->len; i-- > 0;)
    {
      const Span *file = &g_array_index (files, Span, i);

      size += file->size;
      if (i + 1 < files->len && (size > limit || file->latest < self->cutoff))
        return i + 1;
      if (i + 1 < files->len && size > limit / 2)
        self->minor_cutoff = MAX (self->minor_cutoff, file->latest + 1);
    }
  return 0;
}

/* Files without a segment are damage, or copies that a crash has left. */
static void
remove_files (const Purge *self, guint first_kept)
{
  g_autoptr (GArray) names = keep_journal_folder_list_files (self->folder);
  guint next = first_kept;

  for (guint i = 0; i < names->len && next < self->segments->len; i++)
    {
      guint64 name = g_array_index (names, guint64, i);
      gboolean is_unused = name < keep_segments_get (self->segments, next)->file;

      if (is_unused && (next > first_kept || first_kept > 0))
        keep_journal_folder_remove_file (self->folder, name);
      while (next < self->segments->len && keep_segments_get (self->segments, next)->file == name)
        next++;
    }
}

static gboolean
is_overdue (const Purge *self, const Span *span)
{
  return span->earliest_minor < self->minor_cutoff - self->slack ||
         (span->n_entries > 0 && span->earliest < self->cutoff - self->slack);
}

/* The last file is still growing, so it joins no other, and is written only if it must be. */
static gboolean
rewrite_files (const Purge *self, const GArray *files, guint first, GError **error)
{
  guint n_left = MOST_REWRITES;

  for (guint i = first; i < files->len && n_left > 0;)
    {
      Span span = g_array_index (files, Span, i++);
      gboolean is_last = i == files->len;
      gboolean is_scattered = FALSE;

      for (; i + 1 < files->len; i++)
        {
          Span joined = join (span, g_array_index (files, Span, i));

          if (joined.size > MOST_MERGED_BYTES || joined.n_entries > KEEP_MOST_SEGMENT_ENTRIES)
            break;
          span = joined;
        }
      for (guint j = span.first + 1; !is_last && j < span.end; j++)
        {
          const KeepSegment *segment = keep_segments_get (self->segments, j);

          is_scattered |= segment->file != segment[-1].file ||
                          (segment->head.flags == 0 && keep_segment_follows (segment, segment - 1));
        }
      if (!is_scattered && !is_overdue (self, &span))
        continue;
      if (!rewrite (self, span, error))
        return FALSE;
      n_left--;
    }
  return TRUE;
}

/* The caller holds the room's lock, and the journal's last save has happened. While someone reads
 * the journal, this does nothing. */
gboolean
keep_journal_purge (
    KeepFolder *folder, const KeepJournalLimits *limits, gint64 now, int room_fd, GError **error)
{
  gboolean is_damaged[2];
  gboolean is_alone = flock (folder->fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
  g_autoptr (GArray) segments =
      is_alone ? keep_journal_folder_list_segments (folder, is_damaged) : NULL;
  g_autoptr (GArray) files = segments != NULL ? list_files (segments) : NULL;
  Purge self = {
    folder, room_fd, segments, now - limits->age, now - limits->minor_age, limits->minor_age / 10
  };
  gboolean is_done = TRUE;

  if (files != NULL && files->len > 0)
    {
      guint n_gone = apply_size_limit (&self, files, limits->size);

      remove_files (&self, g_array_index (files, Span, n_gone).first);
      is_done = rewrite_files (&self, files, n_gone, error);
    }
  flock (folder->fd, LOCK_UN);
  return is_done;
}
