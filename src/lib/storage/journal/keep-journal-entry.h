/* One change, as a journal holds it. Times are milliseconds since 1970, in UTC. */

#pragma once

#include "storage/journal/keep-author.h"
#include "terrain/keep-terrain.h"
#include "json/keep-json-patch.h"

/* Journals store these numbers. */
typedef enum
{
  KEEP_JOURNAL_CELLS = 1 << 0,       /* neighbours in a row, with one tile before and one after */
  KEEP_JOURNAL_RECORD = 1 << 1,      /* a record came, changed or went */
  KEEP_JOURNAL_MOVE = 1 << 2,        /* a game changed only where a record is */
  KEEP_JOURNAL_HEADER = 1 << 3,      /* values that are neither tiles nor records */
  KEEP_JOURNAL_BOOKKEEPING = 1 << 4, /* likewise, but only such as the time of the save */
  KEEP_JOURNAL_GAP = 1 << 5,         /* changes are missing here. This is never stored */
} KeepJournalTypes;

#define KEEP_JOURNAL_RECORDS (KEEP_JOURNAL_RECORD | KEEP_JOURNAL_MOVE)
#define KEEP_JOURNAL_HEADERS (KEEP_JOURNAL_HEADER | KEEP_JOURNAL_BOOKKEEPING)
/* What people call a change. */
#define KEEP_JOURNAL_CHANGES (KEEP_JOURNAL_CELLS | KEEP_JOURNAL_RECORDS | KEEP_JOURNAL_HEADER)
#define KEEP_JOURNAL_EVERYTHING (KEEP_JOURNAL_CHANGES | KEEP_JOURNAL_BOOKKEEPING | KEEP_JOURNAL_GAP)

typedef struct
{
  guint64 seq; /* rises by one with each change, so each further cell has the next */
  gint64 at;   /* of a gap, when it ends */
  const char *by;
  KeepJournalTypes type : 8;
  KeepOperation operation : 8;
  KeepLayer layer;
  /* The cells. Of a record, these hold its places before and after; they are none if it has none.
   */
  gint32 x;
  gint32 y;
  guint32 width;
  guint32 height;
  union
  {
    KeepTile tiles[2]; /* by side; KEEP_TILE_NONE where the cell has no edit */
    struct
    {
      const guint8 *data; /* for keep_journal_details_read() */
      guint32 length;
      guint32 index; /* of a record that went, in the list of its kind */
    } details;
    struct
    {
      gint64 since;
      gboolean is_damage; /* else another program changed the room */
    } gap;
  };
} KeepJournalEntry;

static inline KeepRect
keep_journal_entry_get_cells (const KeepJournalEntry *self)
{
  return (KeepRect){ self->x, self->y, self->width, self->height };
}

/* How many changes it stands for. */
static inline guint32
keep_journal_entry_count (const KeepJournalEntry *self)
{
  return self->type == KEEP_JOURNAL_CELLS ? self->width : 1;
}

/* A record on one side of a change. */
typedef struct
{
  gboolean exists;
  KeepJson id;    /* absent if it has none */
  guint32 digest; /* of its content, by which a record without an id is known */
  KeepRect cells;
} KeepJournalRecord;

typedef struct
{
  const char *item;
  double count; /* below 0 for a loss */
} KeepJournalGain;

/* What an entry says of a record, or of the header. Its texts lie in the entry, with no secret
 * masked. */
typedef struct
{
  KeepJournalRecord sides[2];
  const char *kind;  /* empty for the header */
  const char *label; /* the record's name, or else its type; may be empty */
  GArray *gains;     /* of KeepJournalGain */
  GArray *steps; /* of KeepPatchStep. A record that came or went is one, with an empty pointer */
} KeepJournalDetails;

gboolean keep_journal_details_read (KeepJournalDetails *self, const KeepJournalEntry *entry);
void keep_journal_details_clear (KeepJournalDetails *self);
gboolean keep_journal_entry_meets (const KeepJournalEntry *self, KeepRect cells);
gboolean keep_patch_step_is_bookkeeping (const KeepPatchStep *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepJournalDetails, keep_journal_details_clear)

/* Which entries to read. keep_journal_filter_all() gives one to narrow. */
typedef struct
{
  KeepJournalTypes types;
  const char *by; /* NULL for anyone */
  gint64 since;   /* both times are included */
  gint64 until;
  guint64 first_seq; /* and both of these */
  guint64 last_seq;
  KeepRect cells; /* unless it is empty, only what lies there; rows of cells are cut to it */
  gboolean is_oldest_first;
} KeepJournalFilter;

static inline KeepJournalFilter
keep_journal_filter_all (KeepJournalTypes types)
{
  return (KeepJournalFilter){ types, NULL, G_MININT64, G_MAXINT64, 0, G_MAXUINT64 };
}

/* Returns whether to go on. The entry and its texts last only for the call. */
typedef gboolean (*KeepJournalFunc) (const KeepJournalEntry *entry, gpointer user_data);

static inline gint64
keep_journal_now (void)
{
  return g_get_real_time () / G_TIME_SPAN_MILLISECOND;
}
