mod company;
mod menus;
mod user_files;
