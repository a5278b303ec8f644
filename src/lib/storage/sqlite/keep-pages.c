/* Finds our rows in the raw pages of a database, with no help from its header, schema or trees.
 * The layout is SQLite's documented file format. */

#include "config.h"

#include "storage/keep-pack-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-pages-private.h"
#include "storage/sqlite/keep-replay-private.h"

#define LEAST_PAGE_SIZE 512
#define USUAL_PAGE_SIZE 4096
#define MOST_PAGE_SIZE 65536
#define TABLE_LEAF 0x0d
#define LEAF_HEADER_SIZE 8

typedef struct
{
  const guint8 *data;
  gsize size;
  gsize page_size;
  guint8 *is_claimed; /* the overflow pages that were read, so that a chain with a loop ends */
  GByteArray *payload;
  GPtrArray *rows;
  gboolean has_foreign_leaf; /* a page has rows, none of which is ours */
} Pages;

static guint64
read_fixed (KeepUnpacker *in, guint length)
{
  const guint8 *bytes = keep_unpack_bytes (in, length);

  return bytes != NULL ? keep_read_big_endian (bytes, length) : 0;
}

static guint64
read_varint (KeepUnpacker *in)
{
  guint64 number = 0;

  for (int i = 0; i < 8; i++)
    {
      guint64 byte = read_fixed (in, 1);

      number = number << 7 | (byte & 0x7f);
      if (byte < 0x80)
        return number;
    }
  return number << 8 | read_fixed (in, 1);
}

static KeepValue
read_value (KeepUnpacker *body, guint64 serial_type)
{
  static const guint integer_sizes[] = { 0, 1, 2, 3, 4, 6, 8 };
  guint unused_bits;

  if (serial_type >= 12)
    return (KeepValue){ serial_type % 2 == 0 ? KEEP_VALUE_BLOB : KEEP_VALUE_TEXT, 0,
                        (const char *) keep_unpack_bytes (body, (serial_type - 12) / 2),
                        (serial_type - 12) / 2 };
  if (serial_type == 8 || serial_type == 9)
    return (KeepValue){ KEEP_VALUE_INTEGER, (gint64) serial_type - 8 };
  if (serial_type == 0 || serial_type >= G_N_ELEMENTS (integer_sizes))
    {
      /* None of our columns holds a real number. */
      body->has_failed |= serial_type != 0;
      return (KeepValue){ KEEP_VALUE_NULL };
    }
  unused_bits = 64 - 8 * integer_sizes[serial_type];
  return (KeepValue){ KEEP_VALUE_INTEGER,
                      (gint64) (read_fixed (body, integer_sizes[serial_type]) << unused_bits) >>
                          unused_bits };
}

/* The first column only stands in for the row's number. */
static KeepRow *
read_row (gint64 number, const GByteArray *payload)
{
  KeepUnpacker types = { payload->data, payload->len };
  KeepUnpacker body = types;
  guint64 header_size = read_varint (&types);
  KeepValue columns[1 + KEEP_MAX_COLUMNS] = { 0 };
  guint n = 0;

  keep_unpack_bytes (&body, header_size);
  for (; !types.has_failed && !body.has_failed && payload->len - types.left < header_size &&
         n < G_N_ELEMENTS (columns);
       n++)
    columns[n] = read_value (&body, read_varint (&types));
  return n > 0 && keep_unpacker_is_done (&body) ? keep_row_recognise (number, columns + 1, n - 1)
                                                : NULL;
}

/* The last page of a file that was cut short is short too. */
static KeepUnpacker
open_page (const Pages *self, guint64 index, gsize offset)
{
  KeepUnpacker in = { self->data + index * self->page_size,
                      MIN (self->page_size, self->size - index * self->page_size) };

  keep_unpack_bytes (&in, offset);
  return in;
}

static guint64
count_pages (const Pages *self)
{
  return (self->size + self->page_size - 1) / self->page_size;
}

static gboolean
take_bytes (Pages *self, KeepUnpacker *in, gsize length)
{
  const guint8 *bytes = keep_unpack_bytes (in, length);

  if (bytes != NULL)
    g_byte_array_append (self->payload, bytes, length);
  return bytes != NULL;
}

/* How much of a payload lies in its leaf; the rest is in a chain of pages. */
static gsize
get_local_size (const Pages *self, guint64 size)
{
  gsize most = self->page_size - 35;
  gsize least = (self->page_size - 12) * 32 / 255 - 23;
  gsize local = size > most ? least + (size - least) % (self->page_size - 4) : size;

  return local <= most ? local : least;
}

static KeepRow *
read_cell (Pages *self, KeepUnpacker in)
{
  guint64 size = read_varint (&in);
  gint64 number = (gint64) read_varint (&in);

  g_byte_array_set_size (self->payload, 0);
  if (size > self->size || !take_bytes (self, &in, get_local_size (self, size)))
    return NULL;
  for (guint64 next = self->payload->len < size ? read_fixed (&in, 4) : 0;
       self->payload->len < size;)
    {
      if (next == 0 || next > count_pages (self) || self->is_claimed[next - 1])
        return NULL;
      self->is_claimed[next - 1] = TRUE;
      in = open_page (self, next - 1, 0);
      next = read_fixed (&in, 4);
      if (!take_bytes (self, &in, MIN (size - self->payload->len, self->page_size - 4)))
        return NULL;
    }
  return read_row (number, self->payload);
}

/* Only the cells that the page lists count. Its free space may hold rows that have moved on. */
static void
read_leaf (Pages *self, guint64 index)
{
  KeepUnpacker header = open_page (self, index, 0);
  KeepUnpacker pointers = open_page (self, index, LEAF_HEADER_SIZE);
  gboolean is_leaf = read_fixed (&header, 1) == TABLE_LEAF;
  guint64 n_cells = read_fixed (&header, 4) & 0xffff;
  guint n_before = self->rows->len;

  for (guint64 i = 0; is_leaf && i < n_cells && !pointers.has_failed; i++)
    {
      KeepRow *row = read_cell (self, open_page (self, index, read_fixed (&pointers, 2)));

      if (row != NULL)
        g_ptr_array_add (self->rows, row);
    }
  self->has_foreign_leaf |= is_leaf && n_cells > 0 && self->rows->len == n_before;
}

static gboolean
read_leaves (Pages *self, gsize page_size, KeepProgress *progress, GError **error)
{
  g_autofree guint8 *is_claimed = g_malloc0 (self->size / page_size + 1);

  self->page_size = page_size;
  self->has_foreign_leaf = FALSE;
  self->is_claimed = is_claimed;
  for (guint64 index = 0; index < count_pages (self); index++)
    {
      if (!keep_progress_report (progress, (double) index / (double) count_pages (self), error))
        return FALSE;
      read_leaf (self, index);
    }
  return TRUE;
}

/* Every whole KeepRow, current or not. Someone may have changed the size of the pages, and the
 * place that says so may be lost, so the size that gives the most rows is taken. */
static GPtrArray *
scan_pages (GBytes *image, gboolean *has_foreign_leaf, KeepProgress *progress, GError **error)
{
  g_autoptr (GByteArray) payload = g_byte_array_new ();
  g_autoptr (GPtrArray) best = NULL;
  Pages self = { g_bytes_get_data (image, NULL), g_bytes_get_size (image), .payload = payload };

  for (gsize page_size = LEAST_PAGE_SIZE; page_size <= MOST_PAGE_SIZE; page_size *= 2)
    {
      g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_row_unref);

      self.rows = rows;
      if (!read_leaves (&self, page_size, page_size == USUAL_PAGE_SIZE ? progress : NULL, error))
        return NULL;
      if (best == NULL || rows->len > best->len)
        {
          g_clear_pointer (&best, g_ptr_array_unref);
          best = g_steal_pointer (&rows);
          *has_foreign_leaf = self.has_foreign_leaf;
        }
    }
  return g_steal_pointer (&best);
}

GPtrArray *
keep_database_scan_pages (GBytes *image, KeepProgress *progress, GError **error)
{
  gboolean has_foreign_leaf;

  return scan_pages (image, &has_foreign_leaf, progress, error);
}

/* Whether any page seems to be of a table that someone has added. */
gboolean
keep_database_has_foreign_pages (GBytes *image)
{
  gboolean has_foreign_leaf = FALSE;
  G_GNUC_UNUSED g_autoptr (GPtrArray) rows = scan_pages (image, &has_foreign_leaf, NULL, NULL);

  return has_foreign_leaf;
}
