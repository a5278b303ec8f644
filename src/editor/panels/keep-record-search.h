#pragma once

#include "document/keep-document.h"

/* @records is NULL on failure. @places has the cells of each match that has any, if there is a
 * filter. */
typedef void (*KeepFoundFunc) (gpointer owner,
                               GPtrArray *records,
                               GArray *places,
                               const GError *error);

void keep_search_records (KeepSnapshot *snapshot,
                          KeepQuery query,
                          KeepFilter *filter,
                          KeepFoundFunc func,
                          gpointer owner);
void keep_search_abandon (gpointer owner);
void keep_export_records (KeepDocument *document, GPtrArray *records, const char *path);
