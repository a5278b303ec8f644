#pragma once

#include "widgets/keep-editor.h"

GMenuModel *keep_blueprint_menu_new (KeepProfile *profile, KeepKind first);
