#include "config.h"

#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"
#include "storage/sqlite/keep-legend-private.h"

/* A legend that has only the main layer and our own kinds. */
KeepLegend *
keep_legend_new (void)
{
  KeepLegend *self = g_new (KeepLegend, 1);

  self->layers = g_array_append_vals (g_array_new (FALSE, TRUE, sizeof (KeepLayer)),
                                      &(KeepLayer){ KEEP_MAIN_LAYER }, 1);
  self->kinds = g_ptr_array_new_with_free_func (g_free);
  for (KeepKind kind = 0; kind < KEEP_N_OWN_KINDS; kind++)
    g_ptr_array_add (self->kinds, g_strdup (keep_kind_get_name (kind)));
  return self;
}

KeepLegend *
keep_legend_copy (const KeepLegend *self)
{
  KeepLegend *copy = keep_legend_new ();

  g_array_append_vals (copy->layers, &g_array_index (self->layers, KeepLayer, 1),
                       self->layers->len - 1);
  for (guint i = KEEP_N_OWN_KINDS; i < self->kinds->len; i++)
    g_ptr_array_add (copy->kinds, g_strdup (self->kinds->pdata[i]));
  return copy;
}

/* @self may be NULL. */
void
keep_legend_free (KeepLegend *self)
{
  if (self == NULL)
    return;
  g_array_unref (self->layers);
  g_ptr_array_unref (self->kinds);
  g_free (self);
}

guint
keep_legend_find_slot (const KeepLegend *self, KeepLayer layer)
{
  for (guint slot = 0; slot < self->layers->len; slot++)
    if (g_array_index (self->layers, KeepLayer, slot) == layer)
      return slot;
  return KEEP_NO_SLOT;
}

/* The layer in @slot; the main layer if the legend has no such slot. */
KeepLayer
keep_legend_get_layer (const KeepLegend *self, guint slot)
{
  return slot < self->layers->len ? g_array_index (self->layers, KeepLayer, slot) : KEEP_MAIN_LAYER;
}

/* The database's number for a kind of @profile; KEEP_NO_KIND if it has never held that. */
KeepKind
keep_legend_find_kind (const KeepLegend *self, KeepProfile *profile, KeepKind kind)
{
  guint index;

  if (kind < KEEP_N_OWN_KINDS)
    return kind;
  return kind < keep_profile_count_kinds (profile) &&
                 g_ptr_array_find_with_equal_func (
                     self->kinds, keep_profile_get_kind_name (profile, kind), g_str_equal, &index)
             ? index
             : KEEP_NO_KIND;
}

/* @profile, with any kinds that only the database names after its own. */
KeepProfile *
keep_legend_dup_profile (const KeepLegend *self, KeepProfile *profile, GError **error)
{
  g_autofree const char **names = g_new0 (const char *, self->kinds->len + 1);

  memcpy (names, self->kinds->pdata, self->kinds->len * sizeof *names);
  return keep_profile_new_with_kinds (profile, names, error);
}

KeepHandle
keep_handle_with_kind (KeepHandle handle, KeepKind kind)
{
  return keep_handle_new (kind, keep_handle_get_serial (handle));
}

KeepRecord *
keep_record_dup_as_kind (KeepRecord *record, KeepKind kind)
{
  KeepJson json = keep_record_get_json (record);

  if (keep_record_get_kind (record) == kind)
    return keep_record_ref (record);
  return keep_record_new_take (keep_handle_with_kind (keep_record_get_handle (record), kind),
                               g_strndup (json.text, json.length));
}
