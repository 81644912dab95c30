#include "support/testing.h"

#include <pthread.h>
#include <sys/resource.h>

#ifndef __has_feature
#define __has_feature(name) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || __has_feature(address_sanitizer)
#define SANITIZED TRUE
#else
#define SANITIZED FALSE
#endif

#define MEGABYTE ((rlim_t) 1 << 20)

static rlim_t
get_data_size (void)
{
  g_autofree char *status = NULL;
  const char *line;

  g_assert_true (g_file_get_contents ("/proc/self/status", &status, NULL, NULL));
  line = strstr (status, "VmData:");
  g_assert_nonnull (line);
  return g_ascii_strtoull (line + strlen ("VmData:"), NULL, 10) * 1024;
}

/* A thread's whole stack counts as data, so with the usual 8 MB the cap would depend on the number of cores. */
static void
shrink_thread_stacks (void)
{
  pthread_attr_t attributes;

  g_assert_cmpint (pthread_attr_init (&attributes), ==, 0);
  g_assert_cmpint (pthread_attr_setstacksize (&attributes, MEGABYTE / 2), ==, 0);
  g_assert_cmpint (pthread_setattr_default_np (&attributes), ==, 0);
  pthread_attr_destroy (&attributes);
}

gboolean
testing_under_memory_cap (guint megabytes)
{
  rlim_t cap;

  if (SANITIZED)
    return TRUE;

  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
      g_test_trap_assert_passed ();
      return FALSE;
    }

  shrink_thread_stacks ();
  cap = get_data_size () + megabytes * MEGABYTE;
  g_assert_no_errno (setrlimit (RLIMIT_DATA, &(struct rlimit){ cap, cap }));
  g_assert_null (g_try_malloc ((megabytes + 1) * MEGABYTE));
  return TRUE;
}
