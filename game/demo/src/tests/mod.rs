mod menus;
mod user_files;
