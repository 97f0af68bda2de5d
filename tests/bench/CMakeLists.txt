add_folders(.)
