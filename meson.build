project('tilekeep', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
pkgconfig = import('pkgconfig')
cc = meson.get_compiler('c')

app_id = 'org.tilekeep.Editor'

config = configuration_data()
config.set_quoted('PACKAGE_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('APP_ID', app_id)
config.set('_GNU_SOURCE', 1)
# Pinned, so that newer libraries neither tempt us with new calls nor warn of old ones.
foreach library, version : {'GLIB': '2_74', 'GDK': '4_8', 'ADW': '1_2'}
  config.set(library + '_VERSION_MIN_REQUIRED', '@0@_VERSION_@1@'.format(library, version))
  config.set(library + '_VERSION_MAX_ALLOWED', '@0@_VERSION_@1@'.format(library, version))
endforeach
configure_file(output: 'config.h', configuration: config)
# Apart from config.h, so that another prefix compiles only one file again.
paths = configuration_data()
paths.set_quoted('LOCALEDIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'config-paths.h', configuration: paths)
# clang-tidy reads the precompiled headers as text, and has to find them.
config_inc = include_directories('.', 'build-aux/pch')

add_project_arguments(
  # Makes the installed headers also declare what only our own code may use.
  '-DKEEP_COMPILATION',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
    # Under a sanitizer, a loop that is marked for vectors stays plain.
    '-Wno-pass-failed',
  ),
  language: 'c',
)

subdir('data')
subdir('src/lib')
subdir('src/cli')
subdir('src/reference')
if get_option('editor')
  subdir('ui')
  subdir('src/editor')
endif
subdir('po')
if get_option('tests')
  subdir('tests')
endif
