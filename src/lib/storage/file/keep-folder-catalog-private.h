#pragma once

#include "storage/keep-catalog-private.h"

G_DECLARE_FINAL_TYPE (KeepFolderCatalog, keep_folder_catalog, KEEP, FOLDER_CATALOG, GObject)
