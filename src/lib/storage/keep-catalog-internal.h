#pragma once

#include "storage/keep-catalog.h"

GStrv keep_catalog_list_current (KeepCatalog *self, GError **error);
