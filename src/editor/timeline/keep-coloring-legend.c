/* What the colours on the canvas stand for, while it is coloured by author or by age. */

#include "config.h"

#include "canvas/keep-coloring-painter.h"
#include "timeline/keep-coloring-legend.h"
#include "widgets/keep-widgets.h"

#define MOST_NAME_CHARS 16

struct _KeepColoringLegend
{
  KeepPanel parent_instance;

  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE (KeepColoringLegend, keep_coloring_legend, KEEP_TYPE_PANEL)

/* No-break spaces keep an entry on one line. */
static void
add_entry (GString *markup, KeepColorBy by, guint group, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);
  g_autoptr (GString) name = g_string_new (escaped);

  g_string_replace (name, " ", "\u00a0", 0);
  g_string_append_printf (markup, "%s<span color='#%06x'>■</span>\u00a0%s",
                          markup->len > 0 ? "   " : "", keep_get_group_color (by, group),
                          name->str);
}

static void
add_authors (GString *markup, const KeepColoring *coloring)
{
  for (guint group = 0; group < KEEP_N_NAMED_AUTHORS; group++)
    if (coloring->authors[group] != NULL)
      {
        g_autofree char *name = keep_author_dup_shown (coloring->authors[group]);
        g_autofree char *cut = keep_text_dup_printable (name, MOST_NAME_CHARS);

        add_entry (markup, coloring->by, group, cut);
      }
  if (coloring->has_other_authors)
    add_entry (markup, coloring->by, KEEP_OTHER_AUTHORS, _ ("Others"));
}

static void
on_colored (KeepColoringLegend *self)
{
  static const char *const ages[KEEP_N_AGES] = {
    N_ ("Within 10 minutes"), N_ ("Within an hour"), N_ ("Within a day"),
    N_ ("Within a week"),     N_ ("Older"),
  };
  const KeepColoring *coloring = keep_canvas_get_coloring (keep_panel_get_canvas (self));
  g_autoptr (GString) markup = g_string_new (NULL);

  gtk_widget_set_visible (GTK_WIDGET (self), coloring != NULL);
  if (coloring == NULL)
    return;
  if (coloring->by == KEEP_COLOR_BY_AUTHOR)
    add_authors (markup, coloring);
  for (KeepAge age = 0; coloring->by == KEEP_COLOR_BY_AGE && age < KEEP_N_AGES; age++)
    add_entry (markup, coloring->by, age, _ (ages[age]));
  if (markup->len > 0)
    gtk_label_set_markup (self->label, markup->str);
  else
    gtk_label_set_text (self->label, _ ("No saved changes in sight"));
}

static void
keep_coloring_legend_attached (KeepPanel *panel)
{
  g_signal_connect_object (keep_panel_get_canvas (panel), "colored", G_CALLBACK (on_colored), panel,
                           G_CONNECT_SWAPPED);
}

static void
keep_coloring_legend_class_init (KeepColoringLegendClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_PANEL_CLASS (klass)->attached = keep_coloring_legend_attached;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("timeline/keep-coloring-legend.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepColoringLegend, label);
}

static void
keep_coloring_legend_init (KeepColoringLegend *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
