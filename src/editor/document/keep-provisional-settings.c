/* The game's settings of an untitled room, which have no folder yet. */

#include "config.h"

#include "document/keep-provisional-settings.h"

/* Whether the room is untitled, and has settings that are nowhere else. */
gboolean
keep_document_has_provisional_settings (KeepDocument *self)
{
  KeepProfileEditor *editor =
      keep_document_get_path (self) == NULL ? keep_document_get_profile_editor (self) : NULL;

  return editor != NULL && keep_profile_editor_has_file (editor) &&
         keep_profile_path_is_provisional (keep_profile_editor_get_path (editor));
}

/* The provisional profile of a Tiled map that was opened; else NULL. */
KeepProfileEditor *
keep_document_get_imported_settings (KeepDocument *self)
{
  KeepProfileEditor *editor = keep_document_has_provisional_settings (self)
                                  ? keep_document_get_profile_editor (self)
                                  : NULL;

  return editor != NULL && keep_profile_is_imported (keep_profile_editor_get_json (editor)) ? editor
                                                                                            : NULL;
}

/* Those of a map are in the map, until they are changed here. */
gboolean
keep_document_has_unsaved_settings (KeepDocument *self)
{
  KeepProfileEditor *imported = keep_document_get_imported_settings (self);

  return imported != NULL ? keep_profile_editor_get_undo_label (imported) != NULL
                          : keep_document_has_provisional_settings (self);
}
