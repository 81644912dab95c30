#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "app/ballast-application.h"

int
main (int argc, char **argv)
{
  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, BALLAST_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_application_name (_ ("Ballast"));

  g_autoptr (BallastApplication) application = ballast_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
