#include "config.h"

#include <xxhash.h>

#include "storage/sqlite/keep-row-private.h"

static const struct
{
  const char *name;
  guint n_own_columns;
} types[KEEP_N_ROW_TYPES] = {
  [KEEP_ROW_HEADER] = { "header", 2 },
  [KEEP_ROW_SUMMARY] = { "summary", 1 },
  [KEEP_ROW_CHUNK] = { "chunk", 5 },
  [KEEP_ROW_RECORD] = { "record", 7 },
};

static guint64
hash_integer (gint64 integer, guint64 seed)
{
  return XXH3_64bits_withSeed (&(gint64){ GINT64_TO_LE (integer) }, sizeof integer, seed);
}

/* A chunk of the main layer has NULL in its last column, which layout 1 lacks. That column then
 * stays out of the checksum. */
static guint
count_columns_in_use (KeepRowType type, const KeepValue *columns)
{
  guint count = KEEP_COMMON_COLUMNS + types[type].n_own_columns;

  return count - (type == KEEP_ROW_CHUNK && columns[count - 1].type == KEEP_VALUE_NULL);
}

/* Each value's hash, plus the next one's type, seeds the next. */
static guint64
compute_checksum (const KeepRow *self)
{
  guint64 sum = hash_integer (self->rev, hash_integer (self->number, self->type));

  for (const KeepValue *value = self->columns + KEEP_COMMON_COLUMNS;
       value < self->columns + count_columns_in_use (self->type, self->columns); value++)
    sum = value->type == KEEP_VALUE_INTEGER
              ? hash_integer (value->integer, sum + value->type)
              : XXH3_64bits_withSeed (value->data, value->length, sum + value->type);
  return sum;
}

/* Copies @values, the columns of its type. */
KeepRow *
keep_row_new (KeepRowType type, gint64 number, gint64 rev, const KeepValue *values)
{
  gsize size = 0;
  KeepRow *self;

  for (guint i = 0; i < types[type].n_own_columns; i++)
    size += values[i].length;
  self = g_atomic_rc_box_alloc (sizeof *self + size + 1);
  *self = (KeepRow){ type, number, rev, 0, KEEP_COMMON_COLUMNS };
  size = 0;
  for (guint i = 0; i < types[type].n_own_columns; i++)
    {
      KeepValue *column = &self->columns[self->n_columns++];

      *column = values[i];
      column->data = memcpy (self->storage + size, values[i].length > 0 ? values[i].data : "",
                             values[i].length);
      size += values[i].length;
    }
  self->checksum = compute_checksum (self);
  self->columns[0] = (KeepValue){ KEEP_VALUE_TEXT, 0, types[type].name, strlen (types[type].name) };
  self->columns[1] = (KeepValue){ KEEP_VALUE_INTEGER, rev };
  self->columns[2] = (KeepValue){ KEEP_VALUE_INTEGER, (gint64) self->checksum };
  return self;
}

/* The row that these columns of a table make; NULL unless it is one of ours, and whole. Up to
 * KEEP_MAX_COLUMNS, null values follow them. */
KeepRow *
keep_row_recognise (gint64 number, const KeepValue *columns, guint n_columns)
{
  for (KeepRowType type = 0; type < KEEP_N_ROW_TYPES; type++)
    if (n_columns >= count_columns_in_use (type, columns) &&
        n_columns <= KEEP_COMMON_COLUMNS + types[type].n_own_columns &&
        columns[0].type == KEEP_VALUE_TEXT && columns[1].type == KEEP_VALUE_INTEGER &&
        columns[0].length == strlen (types[type].name) &&
        memcmp (columns[0].data, types[type].name, columns[0].length) == 0)
      {
        g_autoptr (KeepRow) self =
            keep_row_new (type, number, columns[1].integer, columns + KEEP_COMMON_COLUMNS);

        return self->checksum == (guint64) columns[2].integer ? g_steal_pointer (&self) : NULL;
      }
  return NULL;
}

KeepRow *
keep_row_ref (KeepRow *self)
{
  return g_atomic_rc_box_acquire (self);
}

/* @self may be NULL. */
void
keep_row_unref (KeepRow *self)
{
  if (self != NULL)
    g_atomic_rc_box_release (self);
}

/* @self may be NULL. */
gboolean
keep_row_is (const KeepRow *self, KeepRowType type, const KeepRowReference *reference)
{
  return self != NULL && self->type == type && self->number == reference->number &&
         self->checksum == reference->checksum;
}
