/* The entry for a world's seed, with a button that picks one at random. */

#include "config.h"

#include "widgets/keep-seed-row.h"

struct _KeepSeedRow
{
  AdwEntryRow parent_instance;
};

G_DEFINE_FINAL_TYPE (KeepSeedRow, keep_seed_row, ADW_TYPE_ENTRY_ROW)

void
keep_seed_row_shuffle (KeepSeedRow *self)
{
  g_autofree char *number = g_strdup_printf ("%d", g_random_int_range (1, 1000000));

  gtk_editable_set_text (GTK_EDITABLE (self), number);
}

static void
keep_seed_row_class_init (KeepSeedRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("widgets/keep-seed-row.ui"));
  gtk_widget_class_bind_template_callback (widget_class, keep_seed_row_shuffle);
}

static void
keep_seed_row_init (KeepSeedRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
