translations = i18n.gettext('piena', preset: 'glib', args: ['--add-location=file'])[0]
