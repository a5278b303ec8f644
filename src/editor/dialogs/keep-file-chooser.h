#pragma once

#include "widgets/keep-editor.h"

/* @file is NULL if the user cancelled. If several files were chosen, each gets its own call. */
typedef void (*KeepChosenFunc) (gpointer owner, GFile *file);

typedef struct
{
  GtkFileChooserAction action;
  const char *title;
  gboolean several;
  const char *filter_name;
  const char *const *suffixes;
  const char *beside; /* start in this file's folder */
  const char *name;   /* to suggest for saving */
} KeepFileRequest;

void keep_choose_file (gpointer owner, const KeepFileRequest *request, KeepChosenFunc func);
const char *const *keep_list_room_suffixes (void);
const char *const *keep_list_map_suffixes (void);
