#pragma once

#include "game/keep-settings-form.h"

#define KEEP_TYPE_SETTINGS_PAGE (keep_settings_page_get_type ())
G_DECLARE_FINAL_TYPE (KeepSettingsPage, keep_settings_page, KEEP, SETTINGS_PAGE, AdwBin)

/* What one page of the game's settings is about. Its texts are translated when they are shown. Only
 * the name, the title and fill() are needed. */
typedef struct
{
  const char *name; /* the member of the profile whose members it lists */
  const char *title;
  /* Adds the rows of the subject @key, which is NULL if the page has no list. */
  void (*fill) (KeepSettingsPage *page, KeepSettingsForm *form, const char *key);

  /* A page that can add things has a list of them. */
  void (*add) (KeepSettingsPage *page);
  const char *add_label;
  const char *remove_label;
  const char *description; /* shown while there is nothing to list */
  GStrv (*list) (KeepSettingsPage *page);
  cairo_surface_t *(*draw) (KeepSettingsPage *page, const char *key, int size);
  void (*remove) (KeepSettingsPage *page, const char *key);
  /* Makes a widget that takes the list's place. The page then has no keys. */
  GtkWidget *(*make_chooser) (KeepSettingsPage *page);
} KeepTopic;

KeepSettingsPage *keep_settings_page_new (KeepDocument *document, const KeepTopic *topic);
KeepDocument *keep_settings_page_get_document (KeepSettingsPage *self);
KeepProfile *keep_settings_page_get_profile (KeepSettingsPage *self);
KeepJson keep_settings_page_look_up (KeepSettingsPage *self, const char *pointer);
KeepSettingsForm *keep_settings_page_get_form (KeepSettingsPage *self);
gpointer keep_settings_page_get_chooser (KeepSettingsPage *self);
const char *keep_settings_page_get_key (KeepSettingsPage *self);
void keep_settings_page_select (KeepSettingsPage *self, const char *key);
void keep_settings_page_refresh (KeepSettingsPage *self);
void keep_settings_page_leave_subject (KeepSettingsPage *self);

KeepProfileEdit *keep_settings_page_begin (KeepSettingsPage *self, const char *label);
gboolean keep_settings_page_commit (KeepSettingsPage *self, KeepProfileEdit *edit);
gboolean keep_settings_page_add_named (KeepSettingsPage *self,
                                       const char *name,
                                       const char *json,
                                       GError **error);
void keep_settings_page_add_name_row (KeepSettingsPage *self, const char *subtitle);
