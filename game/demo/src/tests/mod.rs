mod adventure;
mod company;
mod menus;
mod panels;
mod user_files;
