#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* GTK 4.8 names some buttons twice over to screen readers, and others by their type. This mends all that are to come.
 */
void ballast_mend_button_names (void);

G_END_DECLS
