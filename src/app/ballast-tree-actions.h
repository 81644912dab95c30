#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Adds the actions on the tree pages among @pages, with Back and Forward, and keeps them enabled as they apply. */
void ballast_add_tree_actions (GSimpleActionGroup *actions, AdwViewStack *pages);

G_END_DECLS
