/* What is under the pointer, the zoom, and how far the room can be trusted. */

#include "config.h"

#include "document/keep-probe.h"
#include "panels/keep-problem-row.h"
#include "panels/keep-status-bar.h"
#include "widgets/keep-widgets.h"

#define SOUND_ICON "object-select-symbolic"
#define DOUBTFUL_ICON "dialog-question-symbolic"

struct _KeepStatusBar
{
  KeepPanel parent_instance;

  GtkLabel *cell;
  GtkLabel *tile;
  GtkLabel *base_tile;
  GtkLabel *zoom;
  GtkWidget *version;
  GtkWidget *base;
  AdwButtonContent *version_content;
  AdwButtonContent *problems_content;
  AdwButtonContent *base_content;
  GtkLabel *base_reason;
};

G_DEFINE_FINAL_TYPE (KeepStatusBar, keep_status_bar, KEEP_TYPE_PANEL)

static char *
describe_tile (KeepStatusBar *self, KeepTile tile)
{
  return tile != KEEP_TILE_NONE ? keep_profile_dup_tile_label (keep_panel_get_profile (self), tile)
                                : g_strdup (_ ("unknown"));
}

/* Whether the current layer's tiles are edits over a base, even an unknown one. */
static gboolean
has_base (KeepStatusBar *self)
{
  KeepDocument *document = keep_panel_get_document (self);

  return !keep_document_has_games_layout (document) &&
         keep_snapshot_get_empty_tile (keep_panel_get_snapshot (self),
                                       keep_document_get_layer (document)) != KEEP_TILE_NONE;
}

static void
on_cell_read (gpointer owner, const KeepCell *cell)
{
  KeepStatusBar *self = owner;
  g_autofree char *tile = describe_tile (self, keep_cell_get_tile (cell));
  g_autofree char *base = describe_tile (self, cell->base);

  if (has_base (self))
    {
      keep_label_printf (self->tile,
                         cell->edit != KEEP_TILE_NONE ? _ ("Tile: %s, edited") : _ ("Tile: %s"),
                         cell->edit == 0 ? _ ("Hole (0)") : tile);
      keep_label_printf (self->base_tile, _ ("Base: %s"), base);
      return;
    }
  if (cell->edit != KEEP_TILE_NONE)
    keep_label_printf (self->tile, _ ("Tile: %s"), tile);
  else
    gtk_label_set_text (self->tile, _ ("No tile"));
  gtk_label_set_text (self->base_tile, "");
}

static void
show_hover (KeepStatusBar *self)
{
  const KeepPoint *hover = keep_canvas_get_hover (keep_panel_get_canvas (self));

  if (hover != NULL)
    {
      keep_label_printf (self->cell, _ ("Cell: %lld, %lld"), (long long) hover->column,
                         (long long) hover->row);
      keep_probe (keep_panel_get_document (self), hover->column, hover->row, on_cell_read, self);
      return;
    }
  keep_probe_abandon (self);
  gtk_label_set_text (self->cell, "");
  gtk_label_set_text (self->tile, "");
  gtk_label_set_text (self->base_tile, "");
}

static void
show_zoom (KeepStatusBar *self)
{
  double scale = keep_camera_get_scale (keep_canvas_get_camera (keep_panel_get_canvas (self)));

  if (scale >= 1)
    keep_label_printf (self->zoom, _ ("%.0f px a tile"), scale);
  else
    keep_label_printf (self->zoom, _ ("%'.0f tiles a px"), 1 / scale);
}

static void
show_version (KeepStatusBar *self, KeepVersion version)
{
  gboolean is_sound = version.state != KEEP_VERSION_UNSUPPORTED;
  g_autofree char *reason = keep_version_describe (version);
  g_autofree char *label = g_strdup_printf (
      is_sound ? _ ("Version %lld") : _ ("Version %lld, read-only"), (long long) version.number);

  adw_button_content_set_label (self->version_content,
                                version.number >= 0 ? label : _ ("Faulty version, read-only"));
  adw_button_content_set_icon_name (self->version_content,
                                    is_sound ? SOUND_ICON : "changes-prevent-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->version_content), reason);
}

static void
show_base (KeepStatusBar *self, const KeepBase *base)
{
  static const char *const labels[] = {
    [KEEP_BASE_UNKNOWN] = N_ ("Base is unknown"),
    [KEEP_BASE_PREVIEW] = N_ ("Base is a preview"),
    [KEEP_BASE_EXACT] = N_ ("Base is exact"),
  };
  KeepBaseStatus status = keep_base_get_status (base);

  adw_button_content_set_label (self->base_content, _ (labels[status]));
  adw_button_content_set_icon_name (self->base_content,
                                    status == KEEP_BASE_EXACT ? SOUND_ICON : DOUBTFUL_ICON);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->base_content), keep_base_get_reason (base));
  gtk_label_set_text (self->base_reason, keep_base_get_reason (base));
}

static void
keep_status_bar_refresh (KeepPanel *panel, const KeepDirtyRegion *changes)
{
  KeepStatusBar *self = KEEP_STATUS_BAR (panel);
  KeepDocument *document = keep_panel_get_document (self);
  gboolean is_ours = !keep_document_has_games_layout (document);

  gtk_widget_set_visible (self->base, is_ours);
  gtk_widget_set_visible (self->version, is_ours || keep_document_is_read_only (document));
  show_version (self, keep_snapshot_get_version (keep_panel_get_snapshot (self)));
  show_base (self, keep_snapshot_get_base (keep_panel_get_snapshot (self)));
  show_hover (self);
}

static char *
describe_count (KeepSeverity severity, gulong count)
{
  if (severity == KEEP_SEVERITY_ERROR)
    return g_strdup_printf (ngettext ("%'lu error", "%'lu errors", count), count);
  if (severity == KEEP_SEVERITY_WARNING)
    return g_strdup_printf (ngettext ("%'lu warning", "%'lu warnings", count), count);
  return g_strdup_printf (ngettext ("%'lu note", "%'lu notes", count), count);
}

static void
keep_status_bar_checked (KeepPanel *panel)
{
  KeepStatusBar *self = KEEP_STATUS_BAR (panel);
  KeepReport *report = keep_document_get_report (keep_panel_get_document (self));
  g_autoptr (GString) label = g_string_new (NULL);
  const char *icon = NULL;

  for (KeepSeverity severity = 0; report != NULL && severity < KEEP_N_SEVERITIES; severity++)
    {
      gulong count = keep_report_count (report, severity);
      g_autofree char *words = describe_count (severity, count);

      if (count > 0)
        g_string_append_printf (label, "%s%s", icon != NULL ? ", " : "", words);
      if (count > 0 && icon == NULL)
        icon = keep_severity_get_icon (severity);
    }
  if (icon == NULL)
    g_string_assign (label, report != NULL ? _ ("No problems") : _ ("Not checked"));
  adw_button_content_set_label (self->problems_content, label->str);
  adw_button_content_set_icon_name (self->problems_content, icon != NULL ? icon : SOUND_ICON);
}

static void
keep_status_bar_attached (KeepPanel *panel)
{
  KeepCanvas *canvas = keep_panel_get_canvas (panel);

  g_signal_connect_object (canvas, "hover-moved", G_CALLBACK (show_hover), panel,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (keep_canvas_get_viewport (canvas), "moved", G_CALLBACK (show_zoom),
                           panel, G_CONNECT_SWAPPED);
}

static void
keep_status_bar_class_init (KeepStatusBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  KEEP_PANEL_CLASS (klass)->attached = keep_status_bar_attached;
  KEEP_PANEL_CLASS (klass)->refresh = keep_status_bar_refresh;
  KEEP_PANEL_CLASS (klass)->checked = keep_status_bar_checked;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("panels/keep-status-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepStatusBar, cell);
  gtk_widget_class_bind_template_child (widget_class, KeepStatusBar, tile);
  gtk_widget_class_bind_template_child (widget_class, KeepStatusBar, base_tile);
  gtk_widget_class_bind_template_child (widget_class, KeepStatusBar, zoom);
  gtk_widget_class_bind_template_child (widget_class, KeepStatusBar, version);
  gtk_widget_class_bind_template_child (widget_class, KeepStatusBar, base);
  gtk_widget_class_bind_template_child (widget_class, KeepStatusBar, version_content);
  gtk_widget_class_bind_template_child (widget_class, KeepStatusBar, problems_content);
  gtk_widget_class_bind_template_child (widget_class, KeepStatusBar, base_content);
  gtk_widget_class_bind_template_child (widget_class, KeepStatusBar, base_reason);
}

static void
keep_status_bar_init (KeepStatusBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
