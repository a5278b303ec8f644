#include "config.h"

#include "storage/journal/keep-list-places-private.h"

/* Lists are in the order of their handles. */
typedef struct
{
  GArray *stored; /* the source's handles; NULL until a record goes */
  GSequence *added;
  GSequence *removed;
} List;

struct _KeepListPlaces
{
  KeepSource *source;
  List lists[KEEP_MAX_KINDS];
};

/* @source has the lists as they were at first. */
KeepListPlaces *
keep_list_places_new (KeepSource *source)
{
  KeepListPlaces *self = g_new0 (KeepListPlaces, 1);

  self->source = g_object_ref (source);
  return self;
}

void
keep_list_places_free (KeepListPlaces *self)
{
  for (List *list = self->lists; list < self->lists + KEEP_MAX_KINDS; list++)
    {
      g_clear_pointer (&list->stored, g_array_unref);
      g_clear_pointer (&list->added, g_sequence_free);
      g_clear_pointer (&list->removed, g_sequence_free);
    }
  g_object_unref (self->source);
  g_free (self);
}

static int
compare_handles (gconstpointer a, gconstpointer b, gpointer unused)
{
  KeepHandle first = *(const KeepHandle *) a;
  KeepHandle second = *(const KeepHandle *) b;

  return (first > second) - (first < second);
}

static List *
get_list (KeepListPlaces *self, KeepHandle handle)
{
  List *list = &self->lists[keep_handle_get_kind (handle)];

  if (list->added == NULL)
    *list = (List){ NULL, g_sequence_new (g_free), g_sequence_new (g_free) };
  return list;
}

void
keep_list_places_add (KeepListPlaces *self, KeepHandle handle)
{
  g_sequence_insert_sorted (get_list (self, handle)->added, g_memdup2 (&handle, sizeof handle),
                            compare_handles, NULL);
}

/* A list that cannot be read counts as empty, which costs only the order of what comes back. */
static GArray *
list_stored (KeepSource *source, KeepKind kind)
{
  const KeepSourceInterface *iface = KEEP_SOURCE_GET_IFACE (source);
  GArray *handles = g_array_new (FALSE, FALSE, sizeof (KeepHandle));
  g_autoptr (GPtrArray) records =
      iface->list_handles == NULL ? iface->list_records (source, kind, NULL) : NULL;

  for (guint i = 0; records != NULL && i < records->len; i++)
    g_array_append_vals (handles, &(KeepHandle){ keep_record_get_handle (records->pdata[i]) }, 1);
  if (iface->list_handles != NULL && iface->list_handles (source, kind, handles, NULL))
    g_array_sort_with_data (handles, compare_handles, NULL);
  return handles;
}

static guint
count_stored_before (const GArray *handles, KeepHandle handle)
{
  guint low = 0;

  for (guint high = handles->len; low < high;)
    if (g_array_index (handles, KeepHandle, (low + high) / 2) < handle)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return low;
}

static guint
count_before (GSequence *handles, KeepHandle handle)
{
  return g_sequence_iter_get_position (
      g_sequence_search (handles, &(KeepHandle){ handle - 1 }, compare_handles, NULL));
}

/* Returns the place that the record had. */
guint
keep_list_places_remove (KeepListPlaces *self, KeepHandle handle)
{
  List *list = get_list (self, handle);
  guint n_came;
  guint n_went = count_before (list->removed, handle);

  if (list->stored == NULL)
    list->stored = list_stored (self->source, keep_handle_get_kind (handle));
  n_came = count_stored_before (list->stored, handle) + count_before (list->added, handle);
  g_sequence_insert_sorted (list->removed, g_memdup2 (&handle, sizeof handle), compare_handles,
                            NULL);
  return n_came - MIN (n_came, n_went);
}
