#include <glib/gi18n.h>
#include <stdlib.h>

#include "app/ballast-application.h"
#include "app/ballast-tasks.h"
#include "model/ballast-locale-private.h"

int
main (int argc, char **argv)
{
  ballast_locale_adopt ();
  g_set_application_name (_ ("Ballast"));

  g_autoptr (BallastApplication) application = ballast_application_new ();
  int status = g_application_run (G_APPLICATION (application), argc, argv);

  /* Libraries such as libxml2 free their state at exit, which a thread that still reads would go on using. */
  if (!ballast_wait_for_tasks ())
    _Exit (status);
  return status;
}
